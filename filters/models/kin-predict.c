#include "base/memory.h"
#include "cli/shared_options.h"
#include "models/model_table.h"
#include "models/training_table.h"
#include "tables/matrix_table.h"
#include "tsv/source.h"

#include <math.h>

static bool wants_nll, wants_weights, wants_curves, is_exclusive;

static const Program program = {
    .name = "kin-predict",
    .summary = "apply a model to the rows of a matrix",
    .operands = "MODEL [FILE]",
    .required_operands = 1,
    .reads = "a model from kin-fit, and a matrix that has its features, in any order",
    .writes = "a matrix: each category's probability, or each target's value",
    .details = "A row with an NA among the model's features gets NA.",
    .example = "kin-predict model.tsv features.tsv | kin-top --per item -n 1",
    .options =
        (const Option[]){
            {"nll", .flag = &wants_nll,
             .help = "write a gaussian or multinomial model's negative log-likelihoods"},
            {"exclusive", .flag = &is_exclusive,
             .help = "scale each row's probabilities to sum to 1"},
            {"weights", .flag = &wants_weights,
             .help = "read no matrix; write a regression's weights per standard deviation"},
            {"curves", .flag = &wants_curves,
             .help = "read no matrix; write a gaussian model's means and deviations"},
            ENCODING_OPTION,
            {0}},
};

static Matrix model_columns(const Model *model, const Matrix *matrix, const char *path)
{
    Matrix chosen = matrix_named(matrix->row_names, model->features);
    uint32_t *sources = allocate(chosen.columns, sizeof *sources);
    for (size_t feature = 0; feature < chosen.columns; feature++) {
        Text name = names_get(model->features, feature);
        sources[feature] = names_find(matrix->column_names, name);
        if (sources[feature] == NO_NAME)
            fail_at(source_name(path), 0,
                    "the model needs a column '%.*s'; give the features that it was fitted to",
                    SHOWN(name));
    }
    for (size_t row = 0; row < chosen.rows; row++)
        for (size_t feature = 0; feature < chosen.columns; feature++)
            matrix_row(&chosen, row)[feature] = matrix_row(matrix, row)[sources[feature]];
    return chosen;
}

static const double *model_places(const Model *model, const Matrix *matrix, const char *path)
{
    const Names *axis = NULL;
    const double *places = counted_places(matrix, path, &axis);
    Text name = names_count(model->features) ? names_get(model->features, 0) : text_of("AXIS");
    if (!places || (names_count(model->features) && names_find(axis, name) == NO_NAME))
        fail_at(source_name(path), 0,
                "the model needs counts, in columns named %.*s=NUMBER; give those alone",
                SHOWN(name));
    return places;
}

static Matrix predict(const Model *model, const char *path)
{
    Matrix matrix = read_matrix(path, main_reading()), features = matrix;
    Inputs inputs = {.matrix = &features};
    if (model->predictors[0].kind == MODEL_GAUSSIAN_COUNTS)
        inputs.places = model_places(model, &matrix, path);
    else
        features = model_columns(model, &matrix, path);
    if (model->predictors[0].kind == MODEL_MULTINOMIAL)
        require_counts(&features, path);

    Matrix predictions = matrix_named(matrix.row_names, model->outputs);
    predictions.id_header = matrix.id_header;
    size_t unknown = 0;
#pragma omp parallel for reduction(+ : unknown) if (matrix.rows > 1000)
    for (size_t row = 0; row < matrix.rows; row++) {
        (wants_nll ? model_scores : model_predict)(model, inputs, row,
                                                   matrix_row(&predictions, row));
        unknown += isnan(matrix_row(&predictions, row)[0]) != 0;
    }
    if (is_exclusive)
        make_exclusive(&predictions);
    if (unknown)
        note("no prediction for %zu row%s with an NA%s", unknown, plural(unknown),
             inputs.places ? " or without counts" : "");
    return predictions;
}

static void check_kind(const Model *model)
{
    ModelKind kind = model->predictors[0].kind;
    if (wants_weights && is_likelihood(kind))
        fail("--weights is for regressions; this model is %s",
             is_gaussian(kind) ? "gaussian" : "multinomial");
    if ((wants_curves && !is_gaussian(kind)) || (wants_nll && !is_likelihood(kind)))
        fail("--curves is for gaussian models, and --nll for multinomial ones too; this is %s",
             is_likelihood(kind) ? "multinomial" : "a regression");
    for (size_t output = 0; is_exclusive && output < model->count; output++)
        if (model->predictors[output].kind == MODEL_LINEAR)
            fail("--exclusive is for probabilities; this model is linear");
}

int main(int argc, char **argv)
{
    Strings operands = parse_arguments(&program, argc, argv);
    const char *path = input_file(operands, 1);
    if (wants_nll + wants_weights + wants_curves + is_exclusive > 1)
        fail_usage("--nll, --exclusive, --weights and --curves write different tables; give one");
    if ((wants_weights || wants_curves) && operands.count > 1)
        fail_usage("--weights and --curves describe the model; give no other file");

    Model model = read_model(operands.values[0], main_reading());
    check_kind(&model);

    Matrix result = wants_weights  ? model_weights(&model)
                    : wants_curves ? model_curves(&model)
                                   : predict(&model, path);
    print_matrix(&result);
    return 0;
}
