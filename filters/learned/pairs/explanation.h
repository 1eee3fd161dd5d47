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

// For other kinds of explanation. A new array of x's edge weight with every item.
double *weights_of(const Graph *graph, size_t x);
// Picks from a pull for every item, as explain() does. Frees both arrays.
Explanation strongest_pulls(const Graph *graph, Pull *pulls, double *weights, size_t number);
