// Communities of high modularity, by the Louvain method (Blondel, Guillaume, Lambiotte and
// Lefebvre, 2008). Unlike igraph's, whose random numbers are global, runs can go side by side.
#pragma once

#include "base/random.h"

// Weights are whole, so that no sum depends on the order of the ties.
typedef struct {
    uint32_t other, weight;
} Tie;

// Each tie is stored at both of its ends.
typedef struct {
    size_t size;
    size_t *start; // node i has ties[start[i]] up to ties[start[i + 1] - 1]
    Tie *ties;
    double *strengths, total; // the sum of each node's weights, and of those sums
} TieGraph;

// A new array of each node's community, which has the number of one of the nodes.
uint32_t *louvain(const TieGraph *graph, double resolution, Random *random);
