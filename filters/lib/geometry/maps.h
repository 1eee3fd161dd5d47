// What all maps have in common.
#pragma once

#include "data/matrix.h"

// Gives a map the row names of the matrix that it shows, and the columns x, y, z, dim4 and so on.
void name_map(Matrix *map, const Matrix *shown);
