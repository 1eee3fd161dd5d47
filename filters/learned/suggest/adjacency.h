// The association as a sparse matrix with whole rows, whose cells can be weighed in several ways.
#pragma once

#include "data/graph.h"
#include "learned/suggest/floats.h"

typedef struct {
    size_t size;
    size_t *start;      // row x has the cells from start[x] up to start[x + 1] - 1
    uint32_t *other;    // each cell's column, ascending in a row
    float *association; // in multiples of `unit`
    float *weight;      // what adjacency_weigh() last made of it
    double unit;        // the largest association, which keeps all sums and squares in range
    float *total;       // of each row's associations
    float *length;      // their Euclidean length
    float smallest;     // association, which stands for one meeting
    double grand_total;
} Adjacency;

Adjacency adjacency_of(const Graph *graph);
void adjacency_free(Adjacency *adjacency);

typedef enum {
    LIFT, // the association over what the two items' totals would lead one to expect
    PPMI, // its logarithm, where that is above 0: the positive pointwise mutual information
    // The square of what the association has beyond that expectation, as a cosine. A few neighbours
    // get most of a row. It alone is symmetric.
    EXCESS,
} Weighting;

void adjacency_weigh(Adjacency *adjacency, Weighting weighting);
// About exp(sharpness (cosine - 1)): (1 + x / 64)^64 is as good a kernel as exp(x), and vectorises.
static inline float likeness(float cosine, float sharpness)
{
    float value = 1 + sharpness / 64 * (cosine - 1);
#pragma GCC unroll 6
    for (int squarings = 0; squarings < 6; squarings++)
        value *= value;
    return value;
}

// By the likeness of the two items' points.
void adjacency_weigh_by_likeness(Adjacency *adjacency, const Floats *points, float sharpness);
// The Euclidean length of a row of the weights.
float adjacency_row_length(const Adjacency *adjacency, size_t row);

// A new matrix: the weights times one that has a row for each item.
Floats adjacency_times(const Adjacency *adjacency, const Floats *dense);
