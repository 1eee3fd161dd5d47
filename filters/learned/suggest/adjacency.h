// The association as a sparse matrix with whole rows, whose cells can be weighed in several ways.
#pragma once

#include "data/graph.h"
#include "data/labels.h"
#include "learned/suggest/floats.h"

typedef struct {
    size_t size;
    size_t *start;      // row x has the cells from start[x] up to start[x + 1] - 1
    uint32_t *other;    // each cell's column, ascending in a row
    float *association; // in multiples of `unit`
    float *weight;      // what it was last weighed to
    double unit;        // the largest association, which keeps all sums and squares in range
    float *total;       // of each row's associations
    float *length;      // their Euclidean length
    float smallest;     // association, which stands for one meeting
    double grand_total;
} Adjacency;

Adjacency adjacency_of(const Graph *graph);

// A new array of the items in an order that is as good as random, but follows from their pairs and
// not from their names. Whatever is drawn by lot is drawn in this order.
uint32_t *adjacency_shuffled_items(const Adjacency *adjacency, const Labels *labels);

// By the positive pointwise mutual information: the logarithm of the lift, where that is above 0.
void adjacency_weigh_by_ppmi(Adjacency *adjacency);
// By the square of what the association has beyond chance, as a cosine. These weights are
// symmetric, and a few neighbours get most of a row.
void adjacency_weigh_by_excess(Adjacency *adjacency);
// The Euclidean length of a row of the weights.
float adjacency_row_length(const Adjacency *adjacency, size_t row);

// A new matrix: the weights times one that has a row for each item.
Floats adjacency_times(const Adjacency *adjacency, const Floats *dense);
