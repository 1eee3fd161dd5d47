// Labelled items that reach into a category that is not their own.
#pragma once

#include "data/labels.h"

typedef struct {
    uint32_t item;
    uint32_t own, other; // columns: the highest among the item's labels, and the one it reaches
    double own_value, other_value;
} Bridge;

typedef struct {
    Bridge *bridges; // strongest first, then by name
    size_t count;
    size_t judged; // the items that have a label among the columns
    // Labels by the categories reached, if asked for. Other items count once, on the diagonal.
    Matrix counts;
} Bridges;

typedef enum {
    // In centralities: the item's highest column is none of its labels. It counts under each.
    BRIDGE_BY_RANK,
    // In held-out probabilities: it is well inside one of its categories and one that it lacks.
    // It counts once, and an item with a doubted label not at all.
    BRIDGE_BY_PROBABILITY,
} BridgeRule;

// The labels and numbers of lists are the rows'. The categories are the columns.
Bridges find_bridges(const Matrix *matrix, const Labels *labels, BridgeRule rule,
                     const double *lists, bool with_counts);
