#include "models/training.h"

#include "base/memory.h"
#include "base/messages.h"
#include "models/likelihood.h"

#include <math.h>
#include <stdlib.h>

void blank_row(const Matrix *matrix, size_t row)
{
    for (size_t column = 0; column < matrix->columns; column++)
        matrix_row(matrix, row)[column] = NAN;
}

Matrix targets_from_labels(const Labels *labels)
{
    Matrix targets = labels_matrix(labels);
    for (size_t row = 0; row < targets.rows; row++)
        if (labels_count(labels, row) == 0)
            blank_row(&targets, row);
    return targets;
}

bool has_target(const Training *training, size_t row)
{
    for (size_t output = 0; output < training->targets.columns; output++)
        if (!isnan(matrix_row(&training->targets, row)[output]))
            return true;
    return false;
}

size_t count_trainable(const Training *training)
{
    size_t count = 0;
    for (size_t row = 0; row < training->targets.rows; row++)
        count += has_target(training, row);
    return count;
}

static bool is_held_out(const Training *training, size_t row)
{
    return training->folds && training->folds[row] == training->held_out;
}

// In a balanced fit each category weighs the same, even among the "no" rows of another. If it did
// not, a model would learn to tell its category from the largest alone.
static double *row_weights(const Training *training)
{
    const Labels *labels = training->tuning->balance ? training->labels : NULL;
    size_t rows = training->targets.rows;
    double *sizes = allocate(training->targets.columns, sizeof *sizes);
    for (size_t row = 0; labels && row < rows; row++)
        if (!is_held_out(training, row) && has_target(training, row))
            for (size_t k = 0; k < labels_count(labels, row); k++)
                sizes[labels_of(labels, row)[k]]++;

    double *weights = allocate(rows, sizeof *weights);
    for (size_t row = 0; row < rows; row++) {
        size_t count = labels ? labels_count(labels, row) : 0;
        weights[row] = count == 0;
        for (size_t k = 0; k < count; k++)
            weights[row] += 1 / (fmax(sizes[labels_of(labels, row)[k]], 1) * (double)count);
    }
    free(sizes);
    return weights;
}

static Predictor fit_output(const Training *training, const double *weights, size_t output)
{
    size_t count = 0, most = training->targets.rows;
    uint32_t *rows = allocate(most, sizeof *rows), *groups = allocate(most, sizeof *groups);
    double *targets = allocate(most, sizeof *targets);
    for (uint32_t row = 0; row < most; row++) {
        targets[count] = matrix_row(&training->targets, row)[output];
        if (!is_held_out(training, row) && !isnan(targets[count])) {
            groups[count] = training->groups[row];
            rows[count++] = row;
        }
    }
    if (count == 0)
        fail("no row %sis left to learn '%.*s' from; it needs more rows with a value",
             training->folds ? "outside one of the folds " : "",
             SHOWN(names_get(training->targets.column_names, output)));

    Examples examples = {training->inputs, count, rows, targets, groups, weights};
    ModelKind kind = training->kinds[output];
    Predictor predictor = is_gaussian(kind) ? fit_gaussian(&examples)
                          : kind == MODEL_MULTINOMIAL
                              ? fit_multinomial(&examples)
                              : fit_regression(&examples, kind, training->tuning);
    free(rows);
    free(groups);
    free(targets);
    return predictor;
}

// Whether there are just two categories, and every row has one or the other.
static bool is_either_or(const Training *training)
{
    if (training->targets.columns != 2 || training->kinds[0] != MODEL_LOGISTIC ||
        training->kinds[1] != MODEL_LOGISTIC)
        return false;
    for (size_t row = 0; row < training->targets.rows; row++) {
        const double *pair = matrix_row(&training->targets, row);
        if (!is_held_out(training, row) && has_target(training, row) && pair[0] + pair[1] != 1)
            return false;
    }
    return true;
}

Model fit_model(const Training *training)
{
    size_t count = training->targets.columns;
    Model model = {training->features, training->targets.column_names, count,
                   .predictors = allocate(count, sizeof(Predictor))};
    size_t distinct = is_either_or(training) ? 1 : count;
    double *weights = row_weights(training);
#pragma omp parallel for schedule(dynamic) if (distinct > 1)
    for (size_t output = 0; output < distinct; output++)
        model.predictors[output] = fit_output(training, weights, output);
    free(weights);
    if (distinct < count)
        model.predictors[1] = opposite_of(&model.predictors[0]);
    for (size_t output = 0; output < count; output++)
        model.unfinished += model.predictors[output].is_unfinished;
    return model;
}
