#include "models/design.h"

#include "base/memory.h"
#include "base/threads.h"

#include <math.h>
#include <stdlib.h>

typedef struct {
    double mean, low, high;
} Span;

static Span span_of(const double *values, size_t count)
{
    double mean = 0, low = values[0], high = values[0], share = 1 / (double)count;
    for (size_t i = 0; i < count; i++) {
        mean += share * values[i];
        low = MIN(low, values[i]);
        high = MAX(high, values[i]);
    }
    return (Span){mean, low, high};
}

static Units store(double *out, const double *values, size_t count, Span span)
{
    bool varies = isnormal(span.high - span.low);
    Units units = varies ? (Units){span.mean, span.high - span.low} : (Units){span.low, 1};
    double factor = varies ? 1 / units.unit : 0;
    for (size_t i = 0; i < count; i++)
        out[i] = (values[i] - units.centre) * factor;
    return units;
}

Units normalise(double *values, size_t count)
{
    return store(values, values, count, span_of(values, count));
}

static double varied_share(const double *values, size_t count, Span span)
{
    size_t at_low = 0, at_high = 0;
    for (size_t i = 0; i < count; i++) {
        at_low += values[i] == span.low;
        at_high += values[i] == span.high;
    }
    return (double)(count - MAX(at_low, at_high)) / (double)count;
}

Design design_new(const Matrix *features, const uint32_t *rows, size_t count, double min_share)
{
    enum { TILE = 16 };
    Design design = {
        .rows = count,
        .values = allocate_aligned(count * features->columns, sizeof(double)),
        .units = allocate(features->columns, sizeof(Units)),
        .features = allocate(features->columns, sizeof(uint32_t)),
    };
    for (size_t first = 0; first < count; first += TILE)
        for (size_t feature = 0; feature < features->columns; feature++)
            for (size_t i = first; i < MIN(first + TILE, count); i++)
                design.values[feature * count + i] = matrix_row(features, rows[i])[feature];

    for (uint32_t feature = 0; feature < features->columns; feature++) {
        const double *values = design_column(&design, feature);
        Span span = span_of(values, count);
        if (span.low == span.high ||
            (min_share > 0 && varied_share(values, count, span) < min_share))
            continue;
        size_t column = design.columns++;
        design.units[column] = store(design.values + column * count, values, count, span);
        design.features[column] = feature;
    }
    return design;
}

void design_free(Design *design)
{
    free(design->values);
    free(design->units);
    free(design->features);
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
