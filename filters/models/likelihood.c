#include "models/likelihood.h"

#include "base/memory.h"

#include <math.h>
#include <stdlib.h>

typedef struct {
    double count, mean, squares;
} Moments;

// Welford's update, under which equal values leave no squares at all.
static void observe(Moments *moments, double value, double times)
{
    if (times == 0)
        return;
    moments->count += times;
    double offset = value - moments->mean;
    moments->mean += offset * (times / moments->count);
    moments->squares += times * offset * (value - moments->mean);
}

static void observe_row(Moments *axes, Inputs inputs, size_t row)
{
    const double *cells = matrix_row(inputs.matrix, row);
    for (size_t column = 0; column < inputs.matrix->columns; column++) {
        if (inputs.places)
            observe(axes, inputs.places[column], cells[column]);
        else
            observe(&axes[column], cells[column], 1);
    }
}

Predictor fit_gaussian(const Examples *examples)
{
    Inputs inputs = examples->inputs;
    size_t axes = inputs.places ? 1 : inputs.matrix->columns;
    Predictor predictor = {
        .kind = inputs.places ? MODEL_GAUSSIAN_COUNTS : MODEL_GAUSSIAN,
        .terms = allocate(axes, sizeof(Term)),
    };
    Moments *all = allocate(axes, sizeof *all), *own = allocate(axes, sizeof *own);
    for (size_t i = 0; i < examples->count; i++) {
        observe_row(all, inputs, examples->rows[i]);
        if (examples->targets[i] != 0) {
            observe_row(own, inputs, examples->rows[i]);
            predictor.rows++;
        }
    }
    for (uint32_t axis = 0; axis < axes; axis++) {
        if (all[axis].squares <= 0)
            continue;
        double variance = own[axis].squares > 0
                              ? own[axis].squares / own[axis].count
                              : all[axis].squares / all[axis].count / (own[axis].count + 1);
        predictor.terms[predictor.count++] =
            (Term){axis, .mean = own[axis].mean, .deviation = sqrt(variance)};
    }
    free(all);
    free(own);
    return predictor;
}

static double surprise_at(const Term *curve, double value)
{
    double distance = (value - curve->mean) / curve->deviation;
    return distance * distance / 2 + log(curve->deviation * sqrt(2 * M_PI));
}

double gaussian_surprise(const Predictor *predictor, Inputs inputs, size_t row)
{
    if (predictor->rows == 0)
        return INFINITY;
    const double *cells = matrix_row(inputs.matrix, row);
    double sum = 0;
    if (!inputs.places) {
        for (size_t k = 0; k < predictor->count; k++)
            sum += surprise_at(&predictor->terms[k], cells[predictor->terms[k].feature]);
        return sum;
    }
    double observations = 0;
    for (size_t column = 0; column < inputs.matrix->columns; column++) {
        observations += cells[column];
        if (predictor->count)
            sum += cells[column] * surprise_at(predictor->terms, inputs.places[column]);
    }
    return observations > 0 ? sum : NAN;
}

// Every category is taken to have this many average rows besides its own. So what a small one
// happens to lack is as likely as elsewhere, and not impossible.
static const double PRIOR_ROWS = 20;

Predictor fit_multinomial(const Examples *examples)
{
    const Matrix *counts = examples->inputs.matrix;
    Predictor predictor = {MODEL_MULTINOMIAL, .terms = allocate(counts->columns, sizeof(Term))};
    double *sums = allocate(counts->columns, sizeof *sums), total = 0;
    for (size_t i = 0; i < examples->count; i++) {
        double weight = examples->targets[i] + PRIOR_ROWS / (double)examples->count;
        for (size_t feature = 0; feature < counts->columns; feature++)
            sums[feature] += weight * matrix_row(counts, examples->rows[i])[feature];
        predictor.rows += examples->targets[i] != 0;
    }
    for (size_t feature = 0; feature < counts->columns; feature++)
        total += sums[feature];
    for (uint32_t feature = 0; feature < counts->columns; feature++)
        if (sums[feature] > 0)
            predictor.terms[predictor.count++] =
                (Term){feature, .weight = log(sums[feature]) - log(total)};
    free(sums);
    return predictor;
}
