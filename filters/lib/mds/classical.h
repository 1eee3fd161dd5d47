// Classical scaling, which for Euclidean distances is the projection on the principal axes.
#pragma once

#include "data/matrix.h"

// A new matrix of the centred points' first `dims` coordinates, which are 0 along axes that the
// points do not have. NULL weights are equal.
Matrix classical_map(const Matrix *centred, const double *weights, size_t dims);

// Centres a map, turns its longest extent along the first axis, and makes the coordinate that is
// furthest from 0 on each axis positive.
void orient_map(Matrix *map, const double *weights);
