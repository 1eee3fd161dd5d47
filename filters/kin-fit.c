#include "base/memory.h"
#include "cli/shared_options.h"
#include "models/model_table.h"
#include "models/training_table.h"
#include "models/validation.h"
#include "tables/labels_table.h"
#include "tables/matrix_table.h"
#include "tsv/numbers.h"

#include <math.h>

enum { BY_TARGETS = -1 };

static int kind = BY_TARGETS;
static const char *targets, *groups, *folds, *fold_file, *via;
static bool wants_folds, keeps_features;
static size_t min_size = 1;
static Tuning tuning = {.alpha = 0.5, .penalty = NAN, .inner_folds = 10, .seed = 1, .screen = 1};

static const Program program = {
    .name = "kin-fit",
    .summary = "fit a model, or predict rows that it has not seen",
    .operands = "[FILE]",
    .reads = "a matrix of features, and -l LABELS or --targets MATRIX",
    .writes = "a model for kin-predict; with --folds or --fold-file, held-out predictions",
    .details = "Each category or target gets a regression with an elastic-net penalty, or normal "
               "curves. Scaling, screening and the choice of penalty happen inside each training "
               "fold. Rows without a label, or with an NA, are not trained on.",
    .example = "kin-fit -l genres.tsv --folds 10 features.tsv | kin-score -l genres.tsv",
    .options =
        (const Option[]){
            LABEL_OPTIONS(false),
            MIN_SIZE_OPTION(&min_size),
            {"targets", .value = "FILE", .text = &targets, .help = "a matrix of values to predict"},
            {"model", .value = "logistic|linear|gaussian", .choice = &kind,
             .help = "by default logistic for labels and targets of 0 and 1, else linear"},
            {"folds", .value = "K|loo", .text = &folds,
             .help = "cross-validate in K folds, or leaving one out"},
            {"fold-file", .value = "FILE", .text = &fold_file,
             .help = "cross-validate in the folds of this table: item fold"},
            {"print-folds", .flag = &wants_folds,
             .help = "write that table for --folds, and fit nothing"},
            {"groups", .value = "FILE", .text = &groups,
             .help = "keep related rows in one fold: item group"},
            {"via", .value = "FILE", .text = &via,
             .help = "in each fold, predict this matrix first and use that as the features"},
            {"keep-features", .flag = &keeps_features,
             .help = "with --via, use the input's as well"},
            {"alpha", .value = "X", .number = &tuning.alpha, .most = 1,
             .help = "the mix of the penalty: 0 is ridge, 1 is lasso"},
            {"penalty", .value = "X", .number = &tuning.penalty,
             .help = "glmnet's lambda; by default the best in an inner cross-validation"},
            {"inner-folds", .value = "K", .count = &tuning.inner_folds, .least = 2, .most = 100,
             .help = "the folds that choose the penalty"},
            {"balance", .flag = &tuning.balance,
             .help = "give rare categories as much weight as common ones"},
            {"screen", .value = "P", .number = &tuning.screen, .most = 1,
             .help = "keep the features whose chi-square p-value is at most P"},
            {"min-share", .value = "X", .number = &tuning.min_share, .most = 0.5,
             .help = "drop features that under this share of rows have, or lack"},
            {"no-scale", .flag = &tuning.no_scale, .help = "penalise features in their own units"},
            SEED_OPTION(&tuning.seed),
            ENCODING_OPTION,
            {0}},
};

static void check_usage(void)
{
    if (!given.labels == !targets)
        fail_usage("what is to be predicted? give either -l LABELS or --targets MATRIX");
    if (folds && fold_file)
        fail_usage("--folds and --fold-file both make folds; give one");
    if (wants_folds && !folds)
        fail_usage("--print-folds needs their number; add --folds K");
    if (via && !folds && !fold_file)
        fail_usage("--via is for cross-validation; add --folds K, or fit each stage by itself");
    if (keeps_features && !via)
        fail_usage("--keep-features belongs to --via; give both or neither");
    if (kind == MODEL_GAUSSIAN &&
        (targets || via || !isnan(tuning.penalty) || tuning.screen < 1 || tuning.min_share > 0))
        fail_usage(
            "a gaussian model takes no --targets, --via, --penalty, --screen or --min-share");
}

static size_t wanted_folds(void)
{
    uint64_t count = LEAVE_ONE_OUT;
    if (folds && strcmp(folds, "loo") != 0 && (!parse_count(text_of(folds), &count) || count < 2))
        fail_usage("--folds cannot be '%s'; give a number from 2 up, or loo", folds);
    return count;
}

static Folds folds_of(const Training *training, size_t wanted)
{
    if (fold_file)
        return read_folds(fold_file, side_reading(), training);
    Folds dealt = deal_folds(training, wanted, tuning.seed);
    if (dealt.count < 2)
        fail("one %s cannot be cross-validated; give more", groups ? "group" : "row");
    if (dealt.count < wanted && wanted != LEAVE_ONE_OUT)
        note("only %zu %s, so each is a fold", dealt.count, groups ? "groups" : "rows");
    return dealt;
}

int main(int argc, char **argv)
{
    const char *path = input_file(parse_arguments(&program, argc, argv), 0);
    check_usage();
    size_t wanted = wanted_folds(), unfinished = 0;
    Matrix features = read_matrix(path, main_reading());
    const Names *items = features.row_names;
    Training base = {{.matrix = &features}, features.column_names, .tuning = &tuning};
    base.groups = groups ? read_row_groups(groups, side_reading(), items) : NULL;

    Labels labels =
        targets ? (Labels){0} : read_labels(given.labels, label_reading(), items, min_size);
    if (!targets && names_count(labels.categories) < 2)
        fail(
            "the labelled rows have one category, so there is nothing to tell apart; label others");
    Training training = base, first_stage = base;
    training.labels = targets ? NULL : &labels;
    set_targets(&training,
                targets ? read_targets(targets, main_reading(), items)
                        : targets_from_labels(&labels),
                kind == BY_TARGETS ? NULL : &(ModelKind){(ModelKind)kind}, path);
    if (via)
        set_targets(&first_stage, read_targets(via, main_reading(), items), NULL, path);

    if (wants_folds) {
        Folds dealt = folds_of(&training, wanted);
        deal_the_rest(&training, &dealt);
        print_folds(&dealt, &features);
    } else if (folds || fold_file) {
        Folds dealt = folds_of(&training, wanted);
        Validation validation = {dealt, via ? &first_stage : NULL, keeps_features,
                                 .fixes_base_rate = folds && wanted >= count_trainable(&training)};
        Matrix predictions = cross_validate(&training, &validation, &unfinished);
        print_matrix(&predictions);
    } else {
        Model model = fit_model(&training, NULL);
        unfinished = count_unfinished(&model);
        print_model(&model);
    }
    if (unfinished)
        note("%zu fit%s stopped short of full precision; give a larger --penalty", unfinished,
             plural(unfinished));
    return 0;
}
