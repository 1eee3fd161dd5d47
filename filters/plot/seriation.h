// Orders things so that similar ones stand next to each other.
#pragma once

#include "data/matrix.h"

// Reorders the chosen rows by average-linkage clustering. `distances` is square, with a row for
// each of them.
void seriate(uint32_t *chosen, const Matrix *distances);
