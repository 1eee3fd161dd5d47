// Measures of association that allow for the popularity of the two items.
#pragma once

#include "data/graph.h"

// An association over what the two items' totals lead one to expect. Products could overflow. A
// pair that meets just as often as by chance has two equal quotients, and so a lift of exactly 1.
static inline double lift_of(double association, double total, double other_total, double all)
{
    return association / total / (other_total / all);
}

typedef struct {
    double *totals, *strongest; // the sum and the largest of each item's edge weights; free() both
} Margins;

// With groups, only the edges within one count.
Margins margins_of(const Graph *graph, const uint32_t *group_of);
