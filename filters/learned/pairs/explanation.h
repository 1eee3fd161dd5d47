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

// For other kinds of explanation. A new array of a pull from every item, without a share yet, and
// with its edge weight for its association.
Pull *pulls_on(const Graph *graph, size_t x);
// Picks from those as explain() does, and frees them.
Explanation strongest_pulls(const Graph *graph, Pull *pulls, size_t number);
