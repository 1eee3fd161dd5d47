#include "learned/suggest/ridge.h"

#include "base/memory.h"

#include <stdlib.h>

// Beside rows of length 1, a constant this large is hardly penalised.
static const float INTERCEPT = 3;
// The Euclidean length of the weights that an item gives its neighbours' residuals.
static const float KRIGING = 0.45F;

// Whitens the features, so that the dot product of two rows is their cell in the hat matrix: how
// much the one's labels move the other's fit. Returns a new matrix of the fits.
static Floats fit(const Training *training, Floats *features, double penalty)
{
    float *is_labelled = allocate(features->rows, sizeof *is_labelled);
    for (size_t x = 0; x < features->rows; x++) {
        floats_row(features, x)[features->columns - 1] = INTERCEPT;
        is_labelled[x] = labels_count(training->labels, x) ? 1 : 0;
    }
    Matrix gram = floats_gram(features, is_labelled);
    for (size_t k = 0; k < gram.rows; k++)
        matrix_row(&gram, k)[k] += penalty;
    floats_whiten(features, &gram);

    Matrix sums = matrix_new(training->categories, features->columns);
    for (size_t x = 0; x < features->rows; x++) {
        for (size_t i = 0; i < labels_count(training->labels, x); i++) {
            double *sum = matrix_row(&sums, labels_of(training->labels, x)[i]);
            for (size_t k = 0; k < sums.columns; k++)
                sum[k] += floats_row(features, x)[k];
        }
    }
    Matrix coefficients = matrix_transposed(&sums);
    Floats fits = floats_times(features, &coefficients);
    matrix_free(&gram);
    matrix_free(&sums);
    matrix_free(&coefficients);
    free(is_labelled);
    return fits;
}

static float leverage(const Floats *whitened, size_t x)
{
    return floats_dot(floats_row(whitened, x), floats_row(whitened, x), whitened->stride);
}

// Without x, each neighbour's residual grows by their cell in the hat matrix times x's own error.
// That is added here, or x's labels would come back to it by way of the neighbours' fits.
static void krige(const Adjacency *adjacency, const Floats *whitened, const Floats *residuals,
                  Floats *predictions)
{
    Floats sums = adjacency_times(adjacency, residuals);
    Floats around = adjacency_times(adjacency, whitened);
#pragma omp parallel for schedule(dynamic, 256) if (sums.rows > 1000)
    for (size_t x = 0; x < sums.rows; x++) {
        float length = adjacency_row_length(adjacency, x),
              scale = length > 0 ? KRIGING / length : 0;
        float echo = floats_dot(floats_row(&around, x), floats_row(whitened, x), around.stride) /
                     (1 - leverage(whitened, x));
        for (size_t c = 0; c < sums.columns; c++)
            floats_row(predictions, x)[c] +=
                scale * (floats_row(&sums, x)[c] + echo * floats_row(residuals, x)[c]);
    }
    free(around.values);
    free(sums.values);
}

Floats ridge_regression(const Training *training, Floats features, double penalty,
                        const Adjacency *adjacency)
{
    Floats predictions = fit(training, &features, penalty);
    Floats residuals = floats_new(predictions.rows, predictions.columns); // 0 for the unlabelled
    for (size_t x = 0; x < features.rows; x++) {
        if (!labels_count(training->labels, x)) {
            // It takes no part in the fit, so its row of the hat matrix is 0.
            memset(floats_row(&features, x), 0, features.stride * sizeof(float));
            continue;
        }
        float *fits = floats_row(&predictions, x), *residual = floats_row(&residuals, x);
        for (size_t c = 0; c < predictions.columns; c++)
            residual[c] = -fits[c];
        for (size_t k = 0; k < labels_count(training->labels, x); k++)
            residual[labels_of(training->labels, x)[k]] += 1;
        // Left out, an item's error is its residual over 1 - leverage.
        float own = leverage(&features, x);
        for (size_t c = 0; c < predictions.columns; c++)
            fits[c] -= own / (1 - own) * residual[c];
    }
    if (adjacency)
        krige(adjacency, &features, &residuals, &predictions);
    free(features.values);
    free(residuals.values);
    return predictions;
}
