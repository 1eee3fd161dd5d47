// UMAP (McInnes, Healy and Melville, 2018): a map that keeps each row near its nearest neighbours.
#pragma once

#include "base/random.h"
#include "learned/umap/layout.h"

typedef struct {
    size_t neighbours; // at least 2; a row counts as one of its own
    double min_dist;   // from 0 to 1
    size_t seed;
} UmapSettings;

// Two coordinates for each row, without names. Equal rows share a point, and the order of the rows
// changes nothing.
Matrix umap(const Matrix *matrix, UmapSettings settings);

// The curve that lets close neighbours lie this far apart.
Curve fit_curve(double min_dist);
// Moves each point at random within a square of this width.
void scatter(Matrix *map, double width, Random *random);
// Turns a rough guess with two columns into the map.
void lay_out(const FuzzyGraph *graph, Annealing annealing, Matrix *map);
