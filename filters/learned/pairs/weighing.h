// Measures of association that allow for the popularity of the two items.
#pragma once

#include "data/graph.h"

// An association over what the two items' totals lead one to expect. Products could overflow. A
// pair that meets just as often as by chance has two equal quotients, and so a lift of exactly 1.
static inline double lift_of(double association, double total, double other_total, double all)
{
    return association / total / (other_total / all);
}

typedef enum { MEASURE_PPMI, MEASURE_NPMI, MEASURE_COSINE, MEASURE_LIFT } Measure;

typedef struct {
    const Graph *graph;
    double *totals; // of each item's edge weights; free() it
    double total;   // of those
} Margins;

Margins margins_of(const Graph *graph);

// The measure of an edge in row x. It may be 0 or below.
double weigh(const Margins *margins, Measure measure, size_t x, Edge edge);
