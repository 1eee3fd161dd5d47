// The company that each item keeps: its row of pointwise mutual information (PMI) with the others.
#pragma once

#include "data/graph.h"
#include "data/matrix.h"

#include <math.h>

typedef struct {
    uint32_t other;
    float pmi;
} Companion;

// Unlike a Graph, it holds each pair from both ends.
typedef struct {
    size_t size;
    size_t *start;        // item x has companions[start[x]] up to companions[start[x + 1] - 1]
    size_t *positive_end; // those with a PMI above 0 come first, and end here
    Companion *companions;
    float *length;     // of the row's positive part; 1 if there is none
    float *popularity; // the logarithm of the item's total association, standardised
    // What link_strength() adds to a PMI for the row's item and for its companion.
    float *own_offset, *other_offset;
} Company;

Company company_of(const Graph *graph);
void company_free(Company *company);

// The association of x and its companion, over the geometric mean of the lengths of their rows.
static inline float link_strength(const Company *company, size_t x, Companion companion)
{
    return expf(companion.pmi + company->own_offset[x] + company->other_offset[companion.other]);
}
