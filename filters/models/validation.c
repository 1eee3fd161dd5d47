#include "models/validation.h"

#include "base/memory.h"
#include "base/messages.h"
#include "base/threads.h"

#include <math.h>
#include <stdlib.h>

Folds no_folds(size_t rows)
{
    return (Folds){.of = memset(allocate(rows, sizeof(uint32_t)), 0xff, rows * sizeof(uint32_t))};
}

Folds assign_folds(const Training *training, size_t wanted, uint64_t seed)
{
    size_t rows = training->targets.rows, count = 0;
    uint32_t *strata = allocate(rows, sizeof *strata), *groups = allocate(rows, sizeof *groups);
    for (uint32_t row = 0; row < rows; row++) {
        if (has_target(training, row)) {
            // A row's stratum is its rarest category, which comes last.
            const Labels *labels = training->labels;
            strata[count] = labels ? labels_of(labels, row)[labels_count(labels, row) - 1] : 0;
            groups[count++] = training->groups[row];
        }
    }
    Folds dealt = make_folds(count, wanted, strata, groups, seed);

    uint32_t *of_group = no_folds(rows).of;
    for (size_t i = 0; i < count; i++)
        of_group[groups[i]] = dealt.of[i];
    Folds folds = {dealt.count, allocate(rows, sizeof(uint32_t))};
    for (uint32_t row = 0; row < rows; row++)
        folds.of[row] = of_group[training->groups[row]];
    free(of_group);
    free(dealt.of);
    free(groups);
    free(strata);
    return folds;
}

void assign_the_rest(const Training *training, Folds *folds)
{
    uint32_t *of_group = no_folds(training->targets.rows).of;
    size_t dealt = 0;
    for (uint32_t row = 0; row < training->targets.rows; row++) {
        if (folds->of[row] != NO_FOLD)
            continue;
        uint32_t *fold = &of_group[training->groups[row]];
        if (*fold == NO_FOLD)
            *fold = (uint32_t)(dealt++ % folds->count);
        folds->of[row] = *fold;
    }
    free(of_group);
}

// Every row's first-stage predictions, by a model of the rows that are not held out.
static Matrix first_stage(Training via, const Training *second)
{
    via.folds = second->folds;
    via.held_out = second->held_out;
    Model model = fit_model(&via);
    Matrix predictions = matrix_new(via.inputs.matrix->rows, model.count);
    for (size_t row = 0; row < predictions.rows; row++)
        model_predict(&model, via.inputs, row, matrix_row(&predictions, row));
    model_free(&model);
    return predictions;
}

static Matrix side_by_side(const Matrix *left, const Matrix *right)
{
    Matrix both = matrix_new(left->rows, left->columns + right->columns);
    for (size_t row = 0; row < both.rows; row++) {
        double *cells = matrix_row(&both, row);
        memcpy(cells, matrix_row(left, row), left->columns * sizeof *cells);
        memcpy(cells + left->columns, matrix_row(right, row), right->columns * sizeof *cells);
    }
    return both;
}

// Moves each logistic predictor from its own base rate to that of all rows.
static void fix_base_rates(Model *model, const Training *training)
{
    for (size_t output = 0; output < model->count; output++) {
        Predictor *predictor = &model->predictors[output];
        double yes = 0, no = 0;
        for (size_t row = 0; row < training->targets.rows; row++) {
            yes += matrix_row(&training->targets, row)[output] == 1;
            no += matrix_row(&training->targets, row)[output] == 0;
        }
        if (predictor->kind == MODEL_LOGISTIC && yes > 0 && no > 0)
            predictor->intercept = (predictor->intercept - predictor->base_rate) +
                                   (training->tuning->balance ? 0 : log(yes / no));
    }
}

// This and the next return the number of unfinished fits.
static size_t predict_rows(const Training *training, const Validation *validation,
                           Matrix *predictions)
{
    Model model = fit_model(training);
    if (validation->fixes_base_rate && training->held_out != NO_FOLD)
        fix_base_rates(&model, training);
    for (size_t row = 0; row < predictions->rows; row++)
        if (validation->folds.of[row] == training->held_out)
            model_predict(&model, training->inputs, row, matrix_row(predictions, row));
    model_free(&model);
    return model.unfinished;
}

static size_t predict_fold(Training training, const Validation *validation, uint32_t fold,
                           HeldOut *out)
{
    training.folds = fold == NO_FOLD ? NULL : validation->folds.of;
    training.held_out = fold;
    if (!validation->via)
        return predict_rows(&training, validation, &out->predictions);

    Matrix staged = first_stage(*validation->via, &training);
    Matrix both =
        validation->keeps_features ? side_by_side(&staged, training.inputs.matrix) : (Matrix){0};
    training.inputs = (Inputs){.matrix = &staged};
    size_t unfinished =
        validation->wants_via_only ? predict_rows(&training, validation, &out->via_only) : 0;
    if (validation->keeps_features)
        training.inputs.matrix = &both;
    unfinished += predict_rows(&training, validation, &out->predictions);
    matrix_free(&both);
    matrix_free(&staged);
    return unfinished;
}

HeldOut cross_validate(const Training *training, const Validation *validation)
{
    HeldOut out = {.predictions = matrix_like(&training->targets)};
    out.predictions.id_header = training->inputs.matrix->id_header;
    if (validation->wants_via_only)
        out.via_only = matrix_like(&training->targets);
    size_t folds = validation->folds.count, tasks = folds, unfinished = 0, done = 0;
    for (size_t row = 0; row < training->targets.rows && !validation->is_trial; row++)
        if (validation->folds.of[row] == NO_FOLD)
            tasks = folds + 1;
    // Only one loop runs in parallel: this one, unless that over the outputs has more to share out.
    bool is_parallel = folds >= MIN(2 * thread_count(), training->targets.columns);
#pragma omp parallel for schedule(dynamic) reduction(+ : unfinished) if (is_parallel)
    for (size_t task = 0; task < tasks; task++) {
        unfinished +=
            predict_fold(*training, validation, task < folds ? (uint32_t)task : NO_FOLD, &out);
#pragma omp critical
        if (!validation->is_trial)
            progress("cross-validating", ++done, tasks);
    }
    if (!validation->is_trial)
        progress_clear();
    out.unfinished = unfinished;
    return out;
}
