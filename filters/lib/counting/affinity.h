// Steps 3 to 5 of the method (docs/method.md): from associations and labels to affinities.
#pragma once

#include "data/graph.h"
#include "data/labels.h"

// The normalised association is (edge_weight(x, y) - mean[x]) / spread[x], or 0 in a flat row,
// whose spread is 0.
typedef struct {
    Matrix profile; // P(y, g)
    double *mean, *spread;
} AffinityTerms;

AffinityTerms affinity_terms(const Graph *graph, const Labels *labels);

Matrix affinity(const Graph *graph, const Labels *labels);
