// The probability of each category for each item, from its neighbours (docs/suggest.md).
#pragma once

#include "data/labels.h"
#include "learned/suggest/adjacency.h"

// A labelled item's row is predicted without its own labels. If no item has several, rows sum to 1.
// Leaves the adjacency weighed by EXCESS.
Matrix suggest(Adjacency *adjacency, const Labels *labels);
