// Where UMAP starts from: the eigenvectors of the graph's normalised Laplacian.
#pragma once

#include "learned/umap/fuzzy.h"

// A new matrix of two coordinates for each point. Parts of the graph that no link joins are laid
// out one by one, and placed apart by classical scaling of their centres.
Matrix spectral_map(const FuzzyGraph *graph, const Matrix *points, uint64_t seed);
