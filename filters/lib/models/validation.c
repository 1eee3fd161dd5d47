#include "models/validation.h"

#include "base/memory.h"
#include "base/messages.h"
#include "base/threads.h"

#include <math.h>
#include <stdlib.h>

static uint32_t group_of(const Training *training, uint32_t row)
{
    return training->groups ? training->groups[row] : row;
}

// A new array of each group's fold, NO_FOLD to begin with.
static uint32_t *undealt_groups(const Training *training)
{
    uint32_t *folds = allocate(training->targets.rows, sizeof *folds);
    for (size_t group = 0; group < training->targets.rows; group++)
        folds[group] = NO_FOLD;
    return folds;
}

Folds deal_folds(const Training *training, size_t wanted, uint64_t seed)
{
    size_t rows = training->targets.rows, count = 0;
    uint32_t *strata = allocate(rows, sizeof *strata), *groups = allocate(rows, sizeof *groups);
    for (uint32_t row = 0; row < rows; row++) {
        if (has_target(training, row)) {
            strata[count] = training->labels ? label_stratum(training->labels, row) : 0;
            groups[count++] = group_of(training, row);
        }
    }
    Folds dealt = make_folds(count, wanted, strata, groups, seed);

    uint32_t *of_group = undealt_groups(training);
    for (size_t i = 0; i < count; i++)
        of_group[groups[i]] = dealt.of[i];
    Folds folds = {dealt.count, allocate(rows, sizeof(uint32_t))};
    for (uint32_t row = 0; row < rows; row++)
        folds.of[row] = of_group[group_of(training, row)];
    free(of_group);
    free(dealt.of);
    free(groups);
    free(strata);
    return folds;
}

void deal_the_rest(const Training *training, Folds *folds)
{
    uint32_t *of_group = undealt_groups(training);
    size_t dealt = 0;
    for (uint32_t row = 0; row < training->targets.rows; row++) {
        if (folds->of[row] != NO_FOLD)
            continue;
        uint32_t *fold = &of_group[group_of(training, row)];
        if (*fold == NO_FOLD)
            *fold = (uint32_t)(dealt++ % folds->count);
        folds->of[row] = *fold;
    }
    free(of_group);
}

// Every row's first-stage predictions, by a model of the rows that are not held out.
static Matrix staged_features(const Validation *validation, const bool *is_held_out)
{
    Inputs inputs = validation->via->inputs;
    Model model = fit_model(validation->via, is_held_out);
    size_t kept = validation->keeps_features ? inputs.matrix->columns : 0;
    Matrix features = matrix_new(inputs.matrix->rows, model.count + kept);
    for (size_t row = 0; row < features.rows; row++) {
        double *cells = matrix_row(&features, row);
        model_scores(&model, inputs, row, cells);
        scores_to_predictions(&model, cells);
        memcpy(cells + model.count, matrix_row(inputs.matrix, row), kept * sizeof *cells);
    }
    model_free(&model);
    return features;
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

// Returns the number of unfinished fits.
static size_t predict_fold(const Training *training, const Validation *validation, uint32_t fold,
                           Matrix *predictions)
{
    bool *is_in_fold = allocate(predictions->rows, sizeof *is_in_fold), is_empty = true;
    for (size_t row = 0; row < predictions->rows; row++) {
        is_in_fold[row] = validation->folds.of[row] == fold;
        is_empty &= !is_in_fold[row];
    }
    if (is_empty) {
        free(is_in_fold);
        return 0;
    }

    const bool *is_held_out = fold == NO_FOLD ? NULL : is_in_fold;
    Training last_stage = *training;
    Matrix features = {0};
    if (validation->via) {
        features = staged_features(validation, is_held_out);
        last_stage.inputs = (Inputs){.matrix = &features};
    }
    Model model = fit_model(&last_stage, is_held_out);
    if (validation->fixes_base_rate && is_held_out)
        fix_base_rates(&model, training);
    for (size_t row = 0; row < predictions->rows; row++) {
        if (is_in_fold[row]) {
            model_scores(&model, last_stage.inputs, row, matrix_row(predictions, row));
            scores_to_predictions(&model, matrix_row(predictions, row));
        }
    }
    size_t unfinished = count_unfinished(&model);
    model_free(&model);
    matrix_free(&features);
    free(is_in_fold);
    return unfinished;
}

Matrix cross_validate(const Training *training, const Validation *validation, size_t *unfinished)
{
    Matrix predictions = matrix_like(&training->targets);
    predictions.id_header = training->inputs.matrix->id_header;
    size_t count = validation->folds.count, gave_up = 0, done = 0;
    // Only one loop runs in parallel: this one, unless that over the outputs has more to share out.
    bool is_parallel = count >= MIN(2 * thread_count(), predictions.columns);
#pragma omp parallel for schedule(dynamic) reduction(+ : gave_up) if (is_parallel)
    for (size_t fold = 0; fold <= count; fold++) {
        gave_up += predict_fold(training, validation, fold < count ? (uint32_t)fold : NO_FOLD,
                                &predictions);
#pragma omp critical
        progress("cross-validating", ++done, count + 1);
    }
    progress_clear();
    *unfinished = gave_up;
    return predictions;
}
