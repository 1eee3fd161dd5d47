// UMAP's descent: linked points attract each other, and random pairs repel.
#pragma once

#include "geometry/fuzzy.h"

// Two points at distance d on the map count as neighbours to the degree 1 / (1 + a d^2b).
typedef struct {
    double a, b;
} Curve;

// Moves the points of a map with two columns.
void optimise_layout(const FuzzyGraph *graph, Curve curve, size_t epochs, uint64_t seed,
                     Matrix *map);
