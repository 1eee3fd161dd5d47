// Items as short vectors, from a truncated SVD of the weights.
#pragma once

#include "learned/suggest/adjacency.h"

enum { WIDEST_EMBEDDING = 128 };

typedef struct {
    Floats vectors; // the left singular vectors, as columns; those past the rank are 0
    double singular[WIDEST_EMBEDDING];
} Embedding;

// The first half of the dimensions converges in three passes. The start is drawn in this order.
Embedding embed(const Adjacency *adjacency, const uint32_t *order, size_t width, size_t passes);

// A new matrix of the first dimensions, each times its singular value to the power given, with rows
// of length 1. It has `spare` more columns, of zeros.
Floats embedded_points(const Embedding *embedding, size_t dimensions, double power, size_t spare);

// Each item's row of weights, scaled to length 1 and projected onto the embedding, as a new matrix.
// A dot product is about the cosine of two rows, and small if an item's pairs are mostly chance.
Floats projected_rows(const Adjacency *adjacency, const Embedding *embedding);

// Nyström's features of points no longer than 1: the dot product of two rows is about a Gaussian
// kernel of the points, and closest to it near the landmarks, which are rows too. It has one spare
// column.
Floats kernel_features(const Floats *points, const uint32_t *landmarks, size_t count);
