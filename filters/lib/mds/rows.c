#include "mds/rows.h"

#include "base/memory.h"
#include "base/random.h"
#include "base/sort.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

Matrix pick_rows(const Matrix *matrix, const uint32_t *rows, size_t count)
{
    Matrix picked = matrix_new(count, matrix->columns);
    for (size_t i = 0; i < count; i++)
        memcpy(matrix_row(&picked, i), matrix_row(matrix, rows[i]),
               matrix->columns * sizeof(double));
    return picked;
}

Matrix copy_rows(const Matrix *matrix)
{
    Matrix copy = matrix_new(matrix->rows, matrix->columns);
    memcpy(copy.values, matrix->values, copy.rows * copy.columns * sizeof(double));
    return copy;
}

int compare_rows(const Matrix *matrix, size_t a, size_t b)
{
    const double *first = matrix_row(matrix, a), *second = matrix_row(matrix, b);
    for (size_t column = 0; column < matrix->columns; column++)
        if (first[column] != second[column])
            return first[column] < second[column] ? -1 : 1;
    return 0;
}

// Sorts records of a key and a row by this column, and then each run of ties by the next.
static void sort_from_column(const Matrix *matrix, uint64_t *records, size_t count, size_t column)
{
    for (; count > 1 && column < matrix->columns; column++) {
        bool varies = false;
        for (size_t i = 0; i < count; i++) {
            records[2 * i] = sort_key(matrix_row(matrix, records[2 * i + 1])[column]);
            varies |= records[2 * i] != records[0];
        }
        if (!varies)
            continue;
        sort_records(records, count, 2, UINT64_MAX);

        // This loop goes on with a run of more than half, which keeps the recursion shallow.
        uint64_t *majority = NULL;
        size_t majority_count = 0;
        for (size_t start = 0, end = 0; start < count; start = end) {
            while (end < count && records[2 * end] == records[2 * start])
                end++;
            if (2 * (end - start) > count) {
                majority = records + 2 * start;
                majority_count = end - start;
            } else {
                sort_from_column(matrix, records + 2 * start, end - start, column + 1);
            }
        }
        records = majority;
        count = majority_count;
    }
}

void sort_rows(const Matrix *matrix, uint32_t *rows, size_t count)
{
    uint64_t *records = allocate(2 * count, sizeof *records);
    for (size_t i = 0; i < count; i++)
        records[2 * i + 1] = rows[i];
    sort_from_column(matrix, records, count, 0);
    for (size_t i = 0; i < count; i++)
        rows[i] = (uint32_t)records[2 * i + 1];
    free(records);
}

uint32_t *inverse_order(const uint32_t *order, size_t count)
{
    uint32_t *places = allocate(count, sizeof *places);
    for (uint32_t place = 0; place < count; place++)
        places[order[place]] = place;
    return places;
}

DistinctRows distinct_rows(const Matrix *matrix)
{
    uint32_t *sorted = allocate(matrix->rows, sizeof *sorted);
    for (uint32_t row = 0; row < matrix->rows; row++)
        sorted[row] = row;
    sort_rows(matrix, sorted, matrix->rows);

    uint32_t *point_of = allocate(matrix->rows, sizeof *point_of);
    uint32_t count = 0;
    for (size_t i = 0; i < matrix->rows; i++) {
        count += i == 0 || compare_rows(matrix, sorted[i - 1], sorted[i]) != 0;
        point_of[sorted[i]] = count - 1;
    }

    Random random = random_stream(0, 0);
    uint32_t *shuffled = random_permutation(&random, count);
    uint32_t *examples = allocate(count, sizeof *examples);
    double *weights = allocate(count, sizeof *weights);
    for (uint32_t row = 0; row < matrix->rows; row++) {
        point_of[row] = shuffled[point_of[row]];
        examples[point_of[row]] = row;
        weights[point_of[row]]++;
    }
    DistinctRows distinct = {pick_rows(matrix, examples, count), weights, point_of};
    free(sorted);
    free(shuffled);
    free(examples);
    return distinct;
}

void distinct_rows_free(DistinctRows *distinct)
{
    matrix_free(&distinct->points);
    free(distinct->weights);
    free(distinct->point_of);
}

static double largest_size(const double *values, size_t count)
{
    double largest = 0;
    for (size_t i = 0; i < count; i++)
        largest = MAX(largest, fabs(values[i]));
    return largest;
}

double scale_to_unit(Matrix *matrix)
{
    double largest = largest_size(matrix->values, matrix->rows * matrix->columns);
    double unit = ldexp(1, ilogb(MAX(largest, DBL_MIN)));
    scale_by(matrix, 1 / unit);
    return unit;
}

void scale_by(Matrix *matrix, double factor)
{
    for (size_t i = 0; i < matrix->rows * matrix->columns; i++)
        matrix->values[i] *= factor;
}

void centre_rows(Matrix *matrix, const double *weights)
{
    // Measured from the first row, a constant column comes out as exactly 0.
    double *first = allocate(matrix->columns, sizeof *first);
    double *sums = allocate(matrix->columns, sizeof *sums);
    memcpy(first, matrix->values, matrix->columns * sizeof *first);
    double total = 0;
    for (size_t row = 0; row < matrix->rows; row++) {
        double weight = weights ? weights[row] : 1, *values = matrix_row(matrix, row);
        total += weight;
        for (size_t column = 0; column < matrix->columns; column++) {
            values[column] -= first[column];
            sums[column] += weight * values[column];
        }
    }
    for (size_t row = 0; row < matrix->rows; row++)
        for (size_t column = 0; column < matrix->columns; column++)
            matrix_row(matrix, row)[column] -= sums[column] / total;
    free(first);
    free(sums);
}

double centre_and_scale(Matrix *matrix, const double *weights)
{
    double unit = scale_to_unit(matrix);
    centre_rows(matrix, weights);
    return unit * scale_to_unit(matrix);
}

size_t normalise_rows(Matrix *matrix)
{
    size_t first_zero = SIZE_MAX;
    for (size_t row = 0; row < matrix->rows; row++) {
        double *values = matrix_row(matrix, row);
        double largest = largest_size(values, matrix->columns);
        if (largest == 0) {
            first_zero = MIN(first_zero, row);
            continue;
        }
        // After this division, rows that are multiples of each other are equal to the last bit.
        for (size_t column = 0; column < matrix->columns; column++)
            values[column] /= largest;
        double length = sqrt(squared_length(values, matrix->columns));
        for (size_t column = 0; column < matrix->columns; column++)
            values[column] /= length;
    }
    return first_zero;
}
