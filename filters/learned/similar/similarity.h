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
    double sought, offered; // an item offered at 0 is nothing's neighbour
} Discount;

typedef struct {
    const Graph *graph;
    double shrinkage;
    double *strongest;      // the weight of each item's strongest pair
    Discount *discounts;    // each item's two powers of its popularity
    Matrix sought, offered; // each item's unit profile, as asked about and as a neighbour
} Similarity;

// Weights that are not counts say nothing of the evidence behind them, and are not shrunk.
Similarity similarity_new(const Graph *graph, bool has_counts, Weighting weighting);

// Favours neighbours whose rows of the matrix point the item's way. `rows` gives each item's row,
// or NO_NAME. Labels, which may be NULL, add to a neighbour's row in the given `columns`.
void weigh_in(Similarity *similarity, const Matrix *matrix, const uint32_t *rows,
              const Labels *labels, const uint32_t *columns);

typedef struct {
    float similarity; // 0 in a place that no item fills
    uint32_t item;
    double weight; // of the pair, or the sum of those of several
} Match;

// Puts a match that beats the last of a list, best first, in its place. Among a few dozen this is
// quicker than a heap, whose branches cannot be foreseen.
static inline void insert_match(Match *list, size_t places, Match match)
{
    size_t at = places - 1;
    for (; at > 0 && list[at - 1].similarity < match.similarity; at--)
        list[at] = list[at - 1];
    list[at] = match;
}

static inline double similarity_sum(const Match *matches, size_t count)
{
    double sum = 0;
    for (size_t k = 0; k < count; k++)
        sum += matches[k].similarity;
    return sum;
}

// These return a new array of `wanted` + TIE_ROOM places for each item or set: the best matches
// first, and then empty ones. Only names could part a tie for the last wanted place. So it is kept
// whole if it ends before the room does, and is otherwise left out.
enum { TIE_ROOM = 5 };

Match *most_similar(const Similarity *similarity, size_t wanted);

// By the mean similarity to a set's members, the rarer counting for more. They are no matches.
Match *most_similar_to_sets(const Similarity *similarity, const ItemSets *sets, size_t wanted);
