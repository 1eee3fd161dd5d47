// UMAP for items of which only the neighbours are known.
#pragma once

#include "learned/umap/umap.h"

// Two coordinates for each item, without names. The lists should be some times longer than
// settings.neighbours, so that there is a choice.
Matrix umap_of_neighbours(const NeighbourLists *lists, UmapSettings settings);
