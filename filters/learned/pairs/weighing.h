// Measures of association that allow for the popularity of the two items.
#pragma once

#include "data/graph.h"

// An association over what the two items' totals lead one to expect. Products could overflow. A
// pair that meets just as often as by chance has two equal quotients, and so a lift of exactly 1.
static inline double lift_of(double association, double total, double other_total, double all)
{
    return association / total / (other_total / all);
}

// A new array of the sum of each item's edge weights.
double *item_totals(const Graph *graph);
