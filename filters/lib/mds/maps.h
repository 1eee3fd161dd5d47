// What all maps have in common.
#pragma once

#include "data/matrix.h"

// Gives a map these names for its rows, and the columns x, y, z, dim4 and so on.
void name_map(Matrix *map, const Names *items);
