// Exact nearest neighbours among the rows of a matrix.
#pragma once

#include "data/labels.h"
#include "nearest/candidates.h"

// Each of these returns a new array of space->wanted neighbours for each row in question: nearest
// first, never the row itself, and ending in vacancies where there are too few. The values must be
// about 1 at most (scale_to_unit). With `same`, which may be NULL, a row's neighbours are those
// that share a category with it.

Neighbour *nearest_to_all(const Space *space, const Labels *same);
Neighbour *nearest_to_some(const Space *space, const Labels *same, const uint32_t *rows,
                           size_t count);
