// An affinity as the sum that it is: one half, plus a term for each other item.
#pragma once

#include "counting/affinity.h"

typedef struct {
    uint32_t item; // NO_NAME for the rest
    double share, association, profile;
} Pull;

typedef struct {
    Pull *pulls; // free() it
    size_t count;
} Explanation;

// The strongest pulls towards the category, then the strongest away from it, at most `number` of
// each, then the sum of the rest.
Explanation explain(const Graph *graph, const AffinityTerms *terms, size_t item, size_t category,
                    size_t number);
