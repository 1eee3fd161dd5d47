#include "algebra/statistics.h"

#include "base/memory.h"
#include "base/sort.h"

#include <math.h>
#include <stdlib.h>

size_t rank_values(double *values, size_t count, size_t stride, Ties ties)
{
    uint32_t *order = sorted_order(values, count, stride);
    while (count > 0 && isnan(values[order[count - 1] * stride]))
        count--;
    for (size_t start = 0, end = 0; start < count; start = end) {
        double value = values[order[start] * stride];
        while (end < count && values[order[end] * stride] == value)
            end++;
        double rank = ties == TIES_HIGHEST ? (double)end : (double)(start + 1 + end) / 2;
        for (size_t i = start; i < end; i++)
            values[order[i] * stride] = rank;
    }
    free(order);
    return count;
}

void centrality(Matrix *matrix)
{
    Matrix columns = matrix_transposed(matrix); // so that each is compact
    matrix_free(matrix);
#pragma omp parallel for schedule(dynamic) if (columns.rows * columns.columns > 20000)
    for (size_t column = 0; column < columns.rows; column++) {
        double *values = matrix_row(&columns, column);
        size_t defined = rank_values(values, columns.columns, 1, TIES_HIGHEST);
        for (size_t i = 0; defined > 0 && i < columns.columns; i++)
            values[i] = 100 * values[i] / (double)defined;
    }
    *matrix = matrix_transposed(&columns);
    matrix_free(&columns);
}

int centrality_decimals(size_t rows)
{
    int decimals = 0;
    for (size_t steps = 100; steps < rows; steps *= 10)
        decimals++;
    return decimals;
}

bool standardise(double *values, size_t count)
{
    double largest = 0, sum = 0, squares = 0;
    for (size_t i = 0; i < count; i++)
        largest = MAX(largest, fabs(values[i]));
    // A power of two rescales exactly and keeps squares in range. Measured from its first value,
    // a constant column is exactly 0, which it need not be from its rounded mean.
    double scale = largest > 0 ? ldexp(1, -MAX(ilogb(largest), -1000)) : 1;
    double origin = count ? values[0] * scale : 0;
    for (size_t i = 0; i < count; i++)
        sum += values[i] = values[i] * scale - origin;
    for (size_t i = 0; i < count; i++) {
        values[i] -= sum / (double)count;
        squares += values[i] * values[i];
    }
    double length = sqrt(squares);
    for (size_t i = 0; length > 0 && i < count; i++)
        values[i] /= length;
    return length > 0;
}

double paired_correlation(const double *a, const double *b, size_t count, size_t stride,
                          Correlation method)
{
    double *x = allocate(count, 2 * sizeof *x), *y = x + count, r = 0;
    size_t both = 0;
    for (size_t i = 0; i < count; i++) {
        x[both] = a[i * stride];
        y[both] = b[i * stride];
        both += !isnan(x[both]) && !isnan(y[both]);
    }
    if (method == SPEARMAN) {
        rank_values(x, both, 1, TIES_AVERAGE);
        rank_values(y, both, 1, TIES_AVERAGE);
    }
    bool defined = standardise(x, both) && standardise(y, both);
    for (size_t i = 0; i < both; i++)
        r += x[i] * y[i];
    free(x);
    return defined ? fmax(-1, fmin(r, 1)) : NAN;
}

double column_correlation(const Matrix *matrix, size_t a, size_t b)
{
    return paired_correlation(matrix->values + a, matrix->values + b, matrix->rows, matrix->columns,
                              PEARSON);
}
