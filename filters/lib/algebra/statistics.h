// Ranks and correlations of columns. NAN takes no part in either.
#pragma once

#include "data/matrix.h"

typedef enum { TIES_HIGHEST, TIES_AVERAGE } Ties;

// Replaces values[i * stride] with ranks from 1. Returns how many are not NAN.
size_t rank_values(double *values, size_t count, size_t stride, Ties ties);

// Replaces each value with the percentage of its column that is lower or equal.
void centrality(Matrix *matrix);
// The fewest decimals that keep those percentages apart, which are 100 / rows from each other.
int centrality_decimals(size_t rows);

// Centres values, none of them NAN, and scales them to length 1. False if they are constant.
bool standardise(double *values, size_t count);

typedef enum { PEARSON, SPEARMAN } Correlation;

// Of a[i * stride] and b[i * stride], where both are defined; NAN if either is constant there.
double paired_correlation(const double *a, const double *b, size_t count, size_t stride,
                          Correlation method);
// Pearson's r of two columns.
double column_correlation(const Matrix *matrix, size_t a, size_t b);
