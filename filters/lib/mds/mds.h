// Metric multidimensional scaling: the map that keeps the distances between rows best.
#pragma once

#include "data/matrix.h"

#include <stdbool.h>

typedef struct {
    Matrix map; // a row for each row of the input, without names
    double stress;
    bool is_estimate; // whether the stress was measured on a sample of the pairs
} Scaling;

// Equal rows share a point, and the order of the rows changes nothing. `dims` is at most MAX_DIMS.
Scaling scale_rows(const Matrix *matrix, size_t dims, bool is_classical);
