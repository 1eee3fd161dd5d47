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
    // A tile of rows stays in the cache while it is turned into columns.
    enum { TILE = 16, LINE = 8 };
    size_t most = features->columns, stride = (count + LINE - 1) / LINE * LINE;
    Design design = {
        .rows = count,
        .values = allocate_aligned(stride * most, sizeof(double)),
        .stride = stride,
        .units = allocate(most, sizeof(Units)),
        .features = allocate(most, sizeof(uint32_t)),
    };
    for (size_t first = 0; first < count; first += TILE)
        for (size_t k = 0; k < most; k++)
            for (size_t i = first; i < MIN(first + TILE, count); i++)
                design.values[k * stride + i] = matrix_row(features, rows[i])[k];

    for (size_t k = 0; k < most; k++) {
        const double *values = design_column(&design, k);
        Span span = span_of(values, count);
        if (span.low == span.high ||
            (min_share > 0 && varied_share(values, count, span) < min_share))
            continue;
        size_t column = design.columns++;
        design.units[column] = store(design.values + column * stride, values, count, span);
        design.features[column] = (uint32_t)k;
    }
    return design;
}

void design_free(Design *design)
{
    free(design->values);
    free(design->units);
    free(design->features);
}

// Four columns at a time, so that what they share is loaded and stored a quarter as often.
enum { BUNDLE = 4 };

typedef struct {
    size_t count, columns[BUNDLE];
    const double *values[BUNDLE];
    double factors[BUNDLE];
} Bundle;

// The next columns whose factor is not 0. Too few are made up with zero times the first column.
INLINED Bundle next_bundle(const Design *design, size_t start, const double *factors,
                           size_t *column)
{
    const double *first = design->values + start;
    Bundle bundle = {.values = {first, first, first, first}};
    for (; bundle.count < BUNDLE && *column < design->columns; ++*column) {
        if (factors[*column] != 0) {
            bundle.columns[bundle.count] = *column;
            bundle.values[bundle.count] = design_column(design, *column) + start;
            bundle.factors[bundle.count++] = factors[*column];
        }
    }
    return bundle;
}

VECTORISED static void add_bundle(const double *const columns[BUNDLE], const double factors[BUNDLE],
                                  size_t count, double *restrict sums)
{
    const double *a = columns[0], *b = columns[1], *c = columns[2], *d = columns[3];
    for (size_t i = 0; i < count; i++)
        sums[i] +=
            (factors[0] * a[i] + factors[1] * b[i]) + (factors[2] * c[i] + factors[3] * d[i]);
}

void design_combine(const Design *design, size_t start, size_t count, const double *factors,
                    double *sums)
{
    for (size_t column = 0; column < design->columns;) {
        Bundle bundle = next_bundle(design, start, factors, &column);
        add_bundle(bundle.values, bundle.factors, count, sums);
    }
}

// Each lane sums its own rows, in an order that is the same with and without vector instructions.
VECTORISED static void correlate_bundle(const double *const columns[BUNDLE], const double *values,
                                        size_t count, double products[BUNDLE])
{
    enum { LANES = 4 };
    double sums[BUNDLE][LANES] = {0};
    size_t i = 0;
    for (; i + LANES <= count; i += LANES)
#pragma GCC unroll 4
        for (size_t k = 0; k < BUNDLE; k++)
            for (size_t lane = 0; lane < LANES; lane++)
                sums[k][lane] += columns[k][i + lane] * values[i + lane];
    for (size_t k = 0; k < BUNDLE; k++) {
        products[k] = (sums[k][0] + sums[k][1]) + (sums[k][2] + sums[k][3]);
        for (size_t rest = i; rest < count; rest++)
            products[k] += columns[k][rest] * values[rest];
    }
}

void design_correlate(const Design *design, size_t start, size_t count, const double *wanted,
                      const double *values, double *products)
{
    for (size_t column = 0; column < design->columns;) {
        Bundle bundle = next_bundle(design, start, wanted, &column);
        double sums[BUNDLE];
        correlate_bundle(bundle.values, values, count, sums);
        for (size_t k = 0; k < bundle.count; k++)
            products[bundle.columns[k]] += sums[k];
    }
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

// n r², over the rows that have any weight.
VECTORISED static double chi_square(const double *values, const double *targets,
                                    const double *weights, size_t count)
{
    size_t origin = first_weighted(weights);
    double n = 0, x = 0, y = 0, xx = 0, yy = 0, xy = 0;
#pragma omp simd reduction(+ : n, x, y, xx, yy, xy)
    for (size_t i = 0; i < count; i++) {
        double counts = weights[i] != 0 ? 1 : 0;
        double dx = counts * (values[i] - values[origin]),
               dy = counts * (targets[i] - targets[origin]);
        n += counts;
        x += dx;
        y += dy;
        xx += dx * dx;
        yy += dy * dy;
        xy += dx * dy;
    }
    double covariance = n * xy - x * y, variances = (n * xx - x * x) * (n * yy - y * y);
    return variances > 0 ? n * covariance * covariance / variances : 0;
}

double chi_square_p(const double *values, const double *targets, const double *weights,
                    size_t count)
{
    return erfc(sqrt(chi_square(values, targets, weights, count) / 2));
}
