// The probability of each category for each item, from the company it keeps (docs/suggest.md).
#pragma once

#include "data/graph.h"
#include "data/labels.h"

// A labelled item's row is predicted without its own labels. If no item has several, rows sum to 1.
Matrix suggest(const Graph *graph, const Labels *labels);
