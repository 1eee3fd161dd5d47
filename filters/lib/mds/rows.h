// The rows of a matrix as points in space.
#pragma once

#include "data/matrix.h"

// A new matrix, without names, of these rows.
Matrix pick_rows(const Matrix *matrix, const uint32_t *rows, size_t count);

// A new matrix, without names, of all rows.
Matrix copy_rows(const Matrix *matrix);

// Orders two rows by their first value that differs.
int compare_rows(const Matrix *matrix, size_t a, size_t b);
// Sorts row numbers by compare_rows(), keeping equal rows in their order.
void sort_rows(const Matrix *matrix, uint32_t *rows, size_t count);

// A new array of the place that each row has in this order.
uint32_t *inverse_order(const uint32_t *order, size_t count);

// Each different row once. Their order looks random, but follows from the values alone, so
// whatever is computed from them is the same for any order of the input.
typedef struct {
    Matrix points;
    double *weights;    // how many rows each point stands for
    uint32_t *point_of; // for each row
} DistinctRows;

DistinctRows distinct_rows(const Matrix *matrix);
void distinct_rows_free(DistinctRows *distinct);

// Divides by the power of two, which it returns, that brings the largest value near 1. That loses
// no digit, and keeps squares from overflowing.
double scale_to_unit(Matrix *matrix);
void scale_by(Matrix *matrix, double factor);
// Moves the weighted mean of the rows to the origin. NULL weights are equal.
void centre_rows(Matrix *matrix, const double *weights);
// Centres the rows and scales them to unit size. Returns the unit.
double centre_and_scale(Matrix *matrix, const double *weights);
// Gives every row length 1, but for those that are all zeros. Returns the first such, or SIZE_MAX.
size_t normalise_rows(Matrix *matrix);

static inline double sum_of(const double *values, size_t count)
{
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += values[i];
    return sum;
}

static inline double squared_length(const double *values, size_t count)
{
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += values[i] * values[i];
    return sum;
}
