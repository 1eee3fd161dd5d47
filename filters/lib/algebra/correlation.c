#include "algebra/correlation.h"

#include "base/memory.h"
#include "base/threads.h"

#include <math.h>
#include <stdlib.h>

typedef enum { COMPLETE, CONSTANT, HAS_NA } ColumnState;

typedef double Lanes __attribute__((vector_size(32), aligned(8)));
enum { LANES = sizeof(Lanes) / sizeof(double), TILE = 4, STRETCH = 1024 };

// Adds the products of TILE columns from `a` with two from `b`, over one stretch of their values:
// the eight sums stay in registers, and the stretch in the cache. Past the last column it repeats
// that one, and drops those sums. This spares kin-correlate the time that OpenBLAS takes to load.
VECTORISED static void add_products(const Matrix *columns, size_t a, size_t b, size_t first,
                                    Matrix *result)
{
    const double *left[TILE], *right[2];
    for (size_t i = 0; i < TILE; i++)
        left[i] = matrix_row(columns, MIN(a + i, columns->rows - 1));
    for (size_t j = 0; j < 2; j++)
        right[j] = matrix_row(columns, MIN(b + j, columns->rows - 1));
    size_t at = first, end = MIN(first + STRETCH, columns->columns);
    Lanes sums[2 * TILE] = {0};
    for (; at + LANES <= end; at += LANES)
#pragma GCC unroll 8
        for (size_t k = 0; k < LENGTH(sums); k++)
            sums[k] += *(const Lanes *)(left[k / 2] + at) * *(const Lanes *)(right[k % 2] + at);
    for (size_t k = 0; k < LENGTH(sums); k++) {
        double sum = (sums[k][0] + sums[k][1]) + (sums[k][2] + sums[k][3]);
        for (size_t rest = at; rest < end; rest++)
            sum += left[k / 2][rest] * right[k % 2][rest];
        if (a + k / 2 < result->rows && b + k % 2 < result->rows)
            matrix_row(result, a + k / 2)[b + k % 2] += sum;
    }
}

static ColumnState prepare(double *values, size_t count, Correlation method)
{
    for (size_t i = 0; i < count; i++)
        if (isnan(values[i]))
            return HAS_NA;
    if (method == SPEARMAN)
        rank_values(values, count, 1, TIES_AVERAGE);
    return standardise(values, count) ? COMPLETE : CONSTANT;
}

Matrix correlate_columns(const Matrix *matrix, Correlation method)
{
    size_t count = matrix->columns;
    Matrix result = matrix_named(matrix->column_names, matrix->column_names);
    result.id_header = "category";
    Matrix columns = matrix_transposed(matrix);
    ColumnState *state = allocate(count, sizeof *state);
#pragma omp parallel if (matrix->rows * count > 100000)
    {
#pragma omp for schedule(dynamic)
        for (size_t a = 0; a < count; a++)
            state[a] = prepare(matrix_row(&columns, a), matrix->rows, method);
#pragma omp for schedule(dynamic)
        for (size_t a = 0; a < count; a += TILE)
            for (size_t first = 0; first < matrix->rows; first += STRETCH)
                for (size_t b = a; b < count; b += 2)
                    add_products(&columns, a, b, first, &result);
#pragma omp for schedule(dynamic)
        for (size_t a = 0; a < count; a++) {
            for (size_t b = a; b < count; b++) {
                double r = fmax(-1, fmin(matrix_row(&result, a)[b], 1));
                if (state[a] == CONSTANT || state[b] == CONSTANT)
                    r = NAN;
                else if (state[a] == HAS_NA || state[b] == HAS_NA)
                    r = paired_correlation(matrix->values + a, matrix->values + b, matrix->rows,
                                           count, method);
                matrix_row(&result, a)[b] = matrix_row(&result, b)[a] = a == b && !isnan(r) ? 1 : r;
            }
        }
    }
    matrix_free(&columns);
    free(state);
    return result;
}

void hellinger_transform(Matrix *matrix)
{
    for (size_t row = 0; row < matrix->rows; row++) {
        double sum = 0, lowest = 0;
        for (size_t column = 0; column < matrix->columns; column++) {
            sum += matrix_row(matrix, row)[column];
            lowest = MIN(lowest, matrix_row(matrix, row)[column]);
        }
        if (lowest < 0 || !(fabs(sum - 1) < 1e-3))
            return;
    }
    for (size_t cell = 0; cell < matrix->rows * matrix->columns; cell++)
        matrix->values[cell] = sqrt(matrix->values[cell]);
}
