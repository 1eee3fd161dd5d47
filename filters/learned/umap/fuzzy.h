// UMAP's fuzzy neighbour graph: how surely two points are neighbours, from 0 to 1.
#pragma once

#include "nearest/candidates.h"

typedef struct {
    uint32_t other;
    float strength;     // the same at both ends
    float own_strength; // what this end alone gives it; 0 if only the other end lists this one
} Link;

// Each link is stored at both of its ends.
typedef struct {
    size_t size;
    size_t *start; // point i has links[start[i]] up to links[start[i + 1] - 1]
    Link *links;
} FuzzyGraph;

FuzzyGraph fuzzy_graph(const NeighbourLists *lists);
void fuzzy_graph_free(FuzzyGraph *graph);
