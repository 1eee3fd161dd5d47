// The labels, as every predictor learns from them.
#pragma once

#include "data/labels.h"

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
