#include "cli/shared_options.h"
#include "models/model_table.h"
#include "models/permutation.h"
#include "models/training_table.h"
#include "tables/labels_table.h"
#include "tables/matrix_table.h"
#include "tsv/numbers.h"

#include <math.h>

// The choices of --model. Counts on an axis are a case of the gaussian.
enum { BY_TARGETS = -1 };
static const ModelKind kinds[] = {MODEL_LOGISTIC, MODEL_LINEAR, MODEL_GAUSSIAN, MODEL_MULTINOMIAL};

static int kind = BY_TARGETS;
static const char *targets, *groups, *folds, *fold_file, *via, *via_only;
static bool wants_folds, keeps_features, is_exclusive;
static size_t min_size = 1, shuffles;
static Tuning tuning = {.alpha = NAN, .penalty = NAN, .inner_folds = 5, .seed = 1, .screen = NAN};

static const Program program = {
    .name = "kin-fit",
    .summary = "fit a model, or predict rows that it has not seen",
    .operands = "[FILE]",
    .reads = "a matrix of features, and -l LABELS or --targets MATRIX",
    .writes = "a model for kin-predict; with --folds or --fold-file, held-out predictions",
    .details = "Each category or target gets a regression with an elastic-net penalty, or a "
               "likelihood. Inner folds choose the penalty, and without --alpha its mix and the "
               "screen too. Rows named NAME@START are clips, and a recording stays in one fold. "
               "Rows without a label, or with an NA, are not trained on.",
    .example = "kin-fit -l genres.tsv --folds 10 features.tsv | kin-score -l genres.tsv",
    .options =
        (const Option[]){
            LABEL_OPTIONS(false),
            MIN_SIZE_OPTION(&min_size),
            {"targets", .value = "FILE", .text = &targets, .help = "a matrix of values to predict"},
            {"model", .value = "logistic|linear|gaussian|multinomial", .choice = &kind,
             .help = "by default logistic for labels and targets of 0 and 1, else linear"},
            {"folds", .value = "K|loo", .text = &folds,
             .help = "cross-validate in K folds, or leaving one out"},
            {"fold-file", .value = "FILE", .text = &fold_file,
             .help = "cross-validate in the folds of this table: item fold"},
            {"print-folds", .flag = &wants_folds,
             .help = "write that table for --folds, and fit nothing"},
            {"permutations", .value = "N", .count = &shuffles, .least = 1, .most = 1e4,
             .help = "with --folds, write a test of the AUC against N shuffles of the labels"},
            {"exclusive", .flag = &is_exclusive,
             .help = "scale each row's held-out probabilities to sum to 1"},
            {"groups", .value = "FILE", .text = &groups,
             .help = "keep related rows in one fold: item group"},
            {"via", .value = "FILE", .text = &via,
             .help = "in each fold, predict this matrix first and use that as the features"},
            {"keep-features", .flag = &keeps_features,
             .help = "with --via, use the input's as well"},
            {"via-only", .value = "FILE", .text = &via_only, .output.is_own = is_via_only,
             .help = "with --keep-features, also write what is predicted without them"},
            {"alpha", .value = "X", .number = &tuning.alpha, .most = 1,
             .help =
                 "the mix of the penalty: 0 is ridge, 1 is lasso; with --penalty, 0.5 by default"},
            {"penalty", .value = "X", .number = &tuning.penalty,
             .help = "glmnet's lambda; by default the best in an inner cross-validation"},
            {"inner-folds", .value = "K", .count = &tuning.inner_folds, .least = 2,
             .most = MAX_INNER_FOLDS, .help = "the folds that choose the settings"},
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
    if (via_only && !keeps_features)
        fail_usage("--via-only belongs to --keep-features; without that, use standard output");
    if (shuffles && (!folds || targets || via || wants_folds || is_exclusive))
        fail_usage(
            "--permutations takes -l and --folds, and no --via, --print-folds or --exclusive");
    if (is_exclusive && (targets || kind == MODEL_LINEAR || (!folds && !fold_file)))
        fail_usage("--exclusive takes -l, folds and no linear model; kin-predict has it too");
    if (kind != BY_TARGETS && is_likelihood(kinds[kind]) &&
        (targets || via || !isnan(tuning.penalty) || tuning.screen < 1 || tuning.min_share > 0))
        fail_usage("a multinomial or gaussian model takes no --targets, --via, --penalty, --screen "
                   "or --min-share");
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
    Folds assigned = assign_folds(training, wanted, tuning.seed);
    if (assigned.count < 2)
        fail("one row, or one group of rows, cannot be cross-validated; give more");
    if (assigned.count < wanted && wanted != LEAVE_ONE_OUT)
        note("only %zu %s, so each is a fold", assigned.count,
             assigned.count < count_trainable(training) ? "groups" : "rows");
    return assigned;
}

// Returns the number of unfinished fits.
static size_t validate(const Training *training, const Validation *validation)
{
    if (shuffles) {
        Matrix test = permutation_test(training, validation, shuffles);
        print_matrix(&test);
        return 0;
    }
    HeldOut held_out = cross_validate(training, validation);
    if (is_exclusive) {
        make_exclusive(&held_out.predictions);
        make_exclusive(&held_out.via_only);
    }
    if (via_only)
        write_via_only(via_only, held_out.via_only);
    print_matrix(&held_out.predictions);
    return held_out.unfinished;
}

int main(int argc, char **argv)
{
    const char *path = input_file(parse_arguments(&program, argc, argv), 0);
    check_usage();
    size_t wanted = wanted_folds(), unfinished = 0;
    Matrix features = read_matrix(path, main_reading());
    const Names *items = features.row_names;
    Training base = {{.matrix = &features}, features.column_names, .tuning = &tuning};
    base.groups = read_row_groups(groups, side_reading(), items);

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
                kind == BY_TARGETS ? NULL : &kinds[kind], path);
    if (via)
        set_targets(&first_stage, read_targets(via, main_reading(), items), NULL, path);

    Folds assigned = folds || fold_file ? folds_of(&training, wanted) : (Folds){0};
    if (wants_folds) {
        assign_the_rest(&training, &assigned);
        print_folds(&assigned, &features);
    } else if (assigned.count > 0) {
        Validation validation = {assigned, via ? &first_stage : NULL, keeps_features,
                                 via_only != NULL,
                                 .fixes_base_rate = folds && wanted >= count_trainable(&training)};
        unfinished = validate(&training, &validation);
    } else {
        Model model = fit_model(&training);
        unfinished = model.unfinished;
        print_model(&model);
    }
    if (unfinished)
        note("%zu fit%s stopped short of full precision; give a larger --penalty", unfinished,
             plural(unfinished));
    return 0;
}
