// The labels, as every predictor learns from them.
#pragma once

#include "data/labels.h"
#include "learned/suggest/floats.h"

typedef struct {
    const Labels *labels;
    size_t items, categories;
    uint32_t *labelled; // the items that have a label, ascending
    size_t labelled_count;
    float *popularity; // the logarithm of each item's total association, standardised
} Training;

// The share of the labelled items that have the category, kept off 0 and 1.
static inline double base_rate(const Training *training, size_t category)
{
    return ((double)training->labels->sizes[category] + 0.5) /
           ((double)training->labelled_count + 1);
}

// The same among the items other than this one.
static inline double base_rate_without(const Training *training, size_t category, size_t item)
{
    size_t size = training->labels->sizes[category] - labels_has(training->labels, item, category);
    size_t others = training->labelled_count - (labels_count(training->labels, item) > 0);
    return ((double)size + 0.5) / ((double)others + 1);
}
