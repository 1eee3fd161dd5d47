// How alike two items are, by the lists that hold both: a cosine with shrinkage.
#pragma once

#include "data/graph.h"
#include "data/item_sets.h"
#include "data/labels.h"

// A pair that met w times has the similarity w * w / (w + shrinkage) * discount * discount, times
// the agreement of the two profiles.
typedef struct {
    const Graph *graph;
    double shrinkage;
    double *discounts;        // each item's popularity, to a negative power
    Matrix sought, offered;   // unit profiles of each item, as asked about and as a neighbour
    const bool *is_candidate; // which items may be neighbours; NULL for all
} Similarity;

// With this power of the popularities, similarities lie between 0 and 1.
#define COSINE_POWER 0.5

// Weights that are not counts say nothing of the evidence behind them, and are not shrunk.
Similarity similarity_new(const Graph *graph, bool has_counts, double power);
void similarity_free(Similarity *similarity);

// Favours neighbours whose rows of the matrix point the item's way. `rows` gives each item's row,
// or NO_NAME. Labels, which may be NULL, add to a neighbour's row in the given `columns`.
void weigh_in(Similarity *similarity, const Matrix *matrix, const uint32_t *rows,
              const Labels *labels, const uint32_t *columns);

typedef struct {
    double similarity; // 0 in a place that no item fills
    double weight;     // of the pair, or the sum of those of several
    uint32_t item;
} Match;

// These return a new array of `wanted` matches for each item or set: best first, ties in the order
// of the items, and ending in empty places where too few were met.

Match *most_similar(const Similarity *similarity, size_t wanted);

// By the mean similarity to a set's members, which are not matches themselves.
Match *most_similar_to_sets(const Similarity *similarity, const ItemSets *sets, size_t wanted);
