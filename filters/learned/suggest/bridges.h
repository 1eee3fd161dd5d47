// Labelled items that reach into a category that is not their own.
#pragma once

#include "data/labels.h"

typedef struct {
    uint32_t item;
    uint32_t own, other; // columns: the highest among the item's labels, and the one it reaches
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
    // In held-out probabilities: it is clearly in one of its categories and in one that it lacks,
    // both are predicted better than chance, and no label of its is contradicted. It counts once.
    BRIDGE_BY_PROBABILITY,
} BridgeRule;

// The labels are those of the matrix's rows. Categories are matched to columns by name.
Bridges find_bridges(const Matrix *matrix, const Labels *labels, BridgeRule rule, bool with_counts);
