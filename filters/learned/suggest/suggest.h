// The probability of each category for each item, from its neighbours (docs/suggest.md).
#pragma once

#include "learned/suggest/predictors.h"

// The memory needed for each item and category.
enum { SUGGEST_CELL_BYTES = PREDICTORS * sizeof(float) + sizeof(double) };

// A labelled item's row is predicted without its own labels. If no item has several, rows sum to 1.
// Leaves the adjacency weighed by excess.
Matrix suggest(Adjacency *adjacency, const Labels *labels);
