// UMAP (McInnes, Healy and Melville, 2018): a map that keeps each row near its nearest neighbours.
#pragma once

#include "nearest/candidates.h"

typedef struct {
    size_t neighbours; // at least 2; a row counts as one of its own
    double min_dist;   // from 0 to 1
    size_t seed;
} UmapSettings;

// Two coordinates for each row, without names. Equal rows share a point, and the order of the rows
// changes nothing.
Matrix umap(const Matrix *matrix, UmapSettings settings);

// Two coordinates for each item, without names. The lists should be some times longer than
// settings.neighbours, so that there is a choice.
Matrix umap_of_neighbours(const NeighbourLists *lists, UmapSettings settings);
