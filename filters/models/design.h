// The training rows of one regression, laid out for the solver, and the choice of features.
#pragma once

#include "data/matrix.h"

// value = centre + unit * stored value. Stored values have mean 0 and lie within 1 of each other,
// so that no offset or magnitude costs precision.
typedef struct {
    double centre, unit;
} Units;

typedef struct {
    size_t rows, columns;
    double *values; // column by column
    size_t stride;  // from one column to the next, so that each starts on a cache line
    Units *units;
    uint32_t *features; // that each column holds
} Design;

// Leaves out the features that are constant in these rows, and those in which less than min_share
// of them stand apart from the crowd at the lowest or at the highest value.
Design design_new(const Matrix *features, const uint32_t *rows, size_t count, double min_share);
void design_free(Design *design);

static inline const double *design_column(const Design *design, size_t column)
{
    return design->values + column * design->stride;
}

// These two take `count` rows from `start` on, and a number for each column.
// Adds each column times its factor to `sums`.
void design_combine(const Design *design, size_t start, size_t count, const double *factors,
                    double *sums);
// Adds the inner product with `values` to `products`, for each column that is wanted: not 0.
void design_correlate(const Design *design, size_t start, size_t count, const double *wanted,
                      const double *values, double *products);

// Converts to stored values. Equal values all become 0.
Units normalise(double *values, size_t count);

// These two look only at the rows that have a weight.
// The standard deviation under weights that sum to 1; exactly 0 if the values are equal.
double weighted_deviation(const double *values, const double *weights, size_t count);
// The p-value of n r² as a chi-square: Pearson's test where values and targets are yes or no.
double chi_square_p(const double *values, const double *targets, const double *weights,
                    size_t count);
