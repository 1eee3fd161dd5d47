// How alike two items are, by the lists that hold both: a cosine with shrinkage.
#pragma once

#include "data/graph.h"
#include "data/item_sets.h"
#include "data/labels.h"

// If x and y met w times, y's similarity to x is an asymmetric cosine between 0 and 1:
//     w / (popularity(x)^(1 - power) * popularity(y)^power) * w / (w + shrinkage) * agreement
typedef struct {
    double power;     // above 0.5, the hits that everybody has are not everything's neighbours
    double shrinkage; // a pair that met this often counts half
} Weighting;

#define NEIGHBOUR_WEIGHTING ((Weighting){.power = 0.6, .shrinkage = 7})

typedef struct {
    const Graph *graph;
    double shrinkage;
    double *strongest;          // the weight of each item's strongest pair
    struct Discount *discounts; // each item's two powers of its popularity
    Matrix sought, offered;     // each item's unit profile, as asked about and as a neighbour
} Similarity;

// Weights that are not counts say nothing of the evidence behind them, and are not shrunk.
Similarity similarity_new(const Graph *graph, bool has_counts, Weighting weighting);
// Keeps an item from being anything's neighbour.
void rule_out(Similarity *similarity, size_t item);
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

// By the mean similarity to a set's members, the rarer counting for more. They are no matches.
Match *most_similar_to_sets(const Similarity *similarity, const ItemSets *sets, size_t wanted);
