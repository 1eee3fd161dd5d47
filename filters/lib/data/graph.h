// The association A(x, y) between items: symmetric and sparse, stored as its upper triangle.
#pragma once

#include "base/names.h"

// Eight bytes, because there may be hundreds of millions. Read the weight with edge_weight().
typedef struct {
    uint32_t other;
    uint32_t code; // a whole weight below EDGE_SPILLED, or EDGE_SPILLED + an index into `spilled`
} Edge;

#define EDGE_SPILLED (UINT32_C(1) << 31)

typedef struct {
    const Names *items; // in byte order
    size_t size;        // the number of items
    size_t *start;      // row x is edges[start[x]] up to edges[start[x + 1] - 1]
    Edge *edges;        // other > x, ascending in each row
    double *spilled;
    size_t spilled_count, spilled_capacity;
    // A(x, y) is edge_weight() / scale. With a decay of 0.8 the scale is 25, so that weights are
    // whole numbers and their sums exact in any order.
    double scale;
} Graph;

static inline double edge_weight(const Graph *graph, Edge edge)
{
    return edge.code < EDGE_SPILLED ? (double)edge.code : graph->spilled[edge.code - EDGE_SPILLED];
}

// The code of an edge of this weight. Not for use from several threads at once.
uint32_t graph_encode(Graph *graph, double weight);
void graph_free(Graph *graph);

// The weight between x and a later item y, or 0.
double graph_weight(const Graph *graph, size_t x, size_t y);

// Part of row x: its edges to items that all lie after x.
typedef void EdgeVisitor(void *context, size_t x, const Edge *edges, size_t count);

// Visits every edge from both ends, in parallel and without locks: `gather` may change what
// belongs to x, and `scatter` what belongs to each edge's other item. Every item meets its
// neighbours in ascending order, whatever the number of threads.
void graph_visit(const Graph *graph, EdgeVisitor *gather, EdgeVisitor *scatter, void *context);
