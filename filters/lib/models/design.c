#include "models/design.h"

#include "base/memory.h"
#include "base/threads.h"

#include <math.h>
#include <stdlib.h>

VECTORISED static Units units_of(const double *values, size_t count)
{
    double mean = 0, low = values[0], high = values[0], share = 1 / (double)count;
#pragma omp simd reduction(+ : mean) reduction(min : low) reduction(max : high)
    for (size_t i = 0; i < count; i++) {
        mean += share * values[i];
        low = MIN(low, values[i]);
        high = MAX(high, values[i]);
    }
    return isnormal(high - low) ? (Units){mean, high - low} : (Units){low, 0};
}

Units normalise(double *values, size_t count)
{
    Units units = units_of(values, count);
    if (units.unit == 0) {
        memset(values, 0, count * sizeof *values);
        return (Units){units.centre, 1};
    }
    double factor = 1 / units.unit;
    for (size_t i = 0; i < count; i++)
        values[i] = (values[i] - units.centre) * factor;
    return units;
}

Design design_new(const Matrix *features, const uint32_t *rows, size_t count)
{
    enum { TILE = 16 };
    Design design = {
        .rows = count,
        .columns = features->columns,
        .values = allocate_aligned(count * features->columns, sizeof(double)),
        .units = allocate(features->columns, sizeof(Units)),
    };
    for (size_t first = 0; first < count; first += TILE)
        for (size_t column = 0; column < design.columns; column++)
            for (size_t i = first; i < MIN(first + TILE, count); i++)
                design.values[column * count + i] = matrix_row(features, rows[i])[column];
    for (size_t column = 0; column < design.columns; column++)
        design.units[column] = normalise(design.values + column * count, count);
    return design;
}

void design_free(Design *design)
{
    free(design->values);
    free(design->units);
}

VECTORISED static double weighted_variance(const double *values, const double *weights,
                                           size_t count, double origin)
{
    double sum = 0, squares = 0;
#pragma omp simd reduction(+ : sum, squares)
    for (size_t i = 0; i < count; i++) {
        double offset = values[i] - origin;
        sum += weights[i] * offset;
        squares += weights[i] * offset * offset;
    }
    return squares - sum * sum;
}

// Sums of offsets from one of the values are exact where all are equal.
static size_t first_weighted(const double *weights)
{
    size_t row = 0;
    while (weights[row] == 0)
        row++;
    return row;
}

double weighted_deviation(const double *values, const double *weights, size_t count)
{
    double origin = values[first_weighted(weights)];
    return sqrt(fmax(0, weighted_variance(values, weights, count, origin)));
}

double varied_share(const double *values, const double *weights, size_t count)
{
    double low = INFINITY, high = -INFINITY;
    for (size_t i = 0; i < count; i++) {
        if (weights[i] > 0) {
            low = MIN(low, values[i]);
            high = MAX(high, values[i]);
        }
    }
    size_t rows = 0, at_low = 0, at_high = 0;
    for (size_t i = 0; i < count; i++) {
        if (weights[i] > 0) {
            rows++;
            at_low += values[i] == low;
            at_high += values[i] == high;
        }
    }
    return (double)(rows - MAX(at_low, at_high)) / (double)rows;
}

double chi_square_p(const double *values, const double *targets, const double *weights,
                    size_t count)
{
    size_t origin = first_weighted(weights);
    double n = 0, x = 0, y = 0, xx = 0, yy = 0, xy = 0;
    for (size_t i = origin; i < count; i++) {
        if (weights[i] > 0) {
            double dx = values[i] - values[origin], dy = targets[i] - targets[origin];
            n++;
            x += dx;
            y += dy;
            xx += dx * dx;
            yy += dy * dy;
            xy += dx * dy;
        }
    }
    double covariance = n * xy - x * y, variances = (n * xx - x * x) * (n * yy - y * y);
    return variances > 0 ? erfc(sqrt(n * covariance * covariance / variances / 2)) : 1;
}
