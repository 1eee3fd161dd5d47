// Tall matrices in single precision, which halves the memory that their products wait for. Work is
// cut into pieces by shape alone, so no result depends on the number of threads.
#pragma once

#include "data/matrix.h"

enum { FLOAT_LANES = 8 };

typedef struct {
    size_t rows, columns;
    size_t stride; // rows are padded with zeros to a multiple of FLOAT_LANES, and aligned
    float *values; // free() it
} Floats;

// All zeros.
Floats floats_new(size_t rows, size_t columns);

static inline float *floats_row(const Floats *matrix, size_t row)
{
    return matrix->values + row * matrix->stride;
}

// Of two rows, or other arrays as long as that stride. A sum for each lane fixes the order of the
// additions, so that the loop may be vectorised.
static inline float floats_dot(const float *a, const float *b, size_t stride)
{
    float sums[FLOAT_LANES] = {0};
    for (size_t first = 0; first < stride; first += FLOAT_LANES)
        for (size_t lane = 0; lane < FLOAT_LANES; lane++)
            sums[lane] += a[first + lane] * b[first + lane];
    return (sums[0] + sums[4]) + (sums[1] + sums[5]) + ((sums[2] + sums[6]) + (sums[3] + sums[7]));
}

// Scales each row to length 1, unless it is 0.
void floats_normalise(Floats *matrix);

// A new matrix: the tall one times a small one.
Floats floats_times(const Floats *tall, const Matrix *small);
// The sum of each row's outer product with itself, times its weight if there are any.
Matrix floats_gram(const Floats *tall, const float *weights);
// Changes the rows so that the dot product of two is x' inverse(metric) y of the old ones. Destroys
// the metric, which must be positive definite.
void floats_whiten(Floats *tall, Matrix *metric);
