// Several predictors of the labels, which suggest.c weighs against each other. None of them sees
// an item's own labels when it judges that item.
#pragma once

#include "learned/suggest/adjacency.h"

// The labels, as every predictor learns from them.
typedef struct {
    const Labels *labels;
    size_t items, categories;
    uint32_t *shuffled; // all items, from adjacency_shuffled_items()
    uint32_t *labelled; // those that have a label, in that order
    size_t labelled_count;
    float *popularity; // the logarithm of each item's total association, standardised
} Training;

// A share of the labelled items, kept off 0 and 1.
static inline double rate_of(size_t members, size_t labelled)
{
    return ((double)members + 0.5) / ((double)labelled + 1);
}

static inline double base_rate(const Training *training, size_t category)
{
    return rate_of(training->labels->sizes[category], training->labelled_count);
}

enum {
    RIDGE_KRIGED, // a ridge regression on the embedding, corrected by the closest neighbours
    RIDGE_KERNEL, // one on the items' likeness in the embedding
    VOTE,         // of the neighbours, by how much more often than by chance they are met
    // These two draw on many items, so they are steady enough to tell small chances from tiny ones.
    VOTE_SECOND_HAND, // of the neighbours' neighbours
    LOGISTIC,         // a regression on the neighbours' mean place in the embedding
    PREDICTORS,
};

// Makes a matrix of items by categories for each: estimates of the probability, though those of the
// ridge regressions may lie outside 0 to 1. Leaves the adjacency weighed by excess.
void predict(const Training *training, Adjacency *adjacency, Floats of[PREDICTORS]);
