// Ranks and correlations of columns. NAN takes no part in either.
#pragma once

#include "data/matrix.h"

typedef enum { TIES_HIGHEST, TIES_AVERAGE } Ties;

// Replaces values[i * stride] with ranks from 1. Returns how many are not NAN.
size_t rank_values(double *values, size_t count, size_t stride, Ties ties);
void rank_columns(Matrix *matrix, Ties ties);

// Replaces each value with the percentage of its column that is lower or equal.
void centrality(Matrix *matrix);

// Pearson's r of two columns, over the rows that have both; NAN if either is constant there.
double column_correlation(const Matrix *matrix, size_t a, size_t b);
