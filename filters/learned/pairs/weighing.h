// Measures of association that allow for the popularity of the two items.
#pragma once

#include "data/graph.h"

typedef enum { MEASURE_PPMI, MEASURE_NPMI, MEASURE_COSINE, MEASURE_LIFT } Measure;

typedef struct {
    const Graph *graph;
    double *totals; // of each item's edge weights; free() it
    double total;   // of those
} Margins;

Margins margins_of(const Graph *graph);

// The measure of an edge in row x. It may be 0 or below.
double weigh(const Margins *margins, Measure measure, size_t x, Edge edge);
