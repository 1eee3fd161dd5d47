// UMAP's descent: linked points attract each other, and random pairs repel.
#pragma once

#include "learned/umap/fuzzy.h"

// Two points at distance d on the map count as neighbours to the degree 1 / (1 + a d^2b).
typedef struct {
    double a, b;
} Curve;

typedef struct {
    Curve curve;
    size_t epochs;
    float rate;                            // of the first epoch; it falls to 0
    float first_repulsion, last_repulsion; // in negative samples for each link
    float backlink_share;                  // how far a link pulls the end that did not list it
    uint64_t seed;
} Annealing;

// Moves the points of a map with two columns.
void optimise_layout(const FuzzyGraph *graph, Annealing annealing, Matrix *map);
