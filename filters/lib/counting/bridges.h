// Labelled items that are more central to another category than to any of their own.
#pragma once

#include "data/labels.h"

typedef struct {
    uint32_t item;
    uint32_t own, other; // columns: the highest among the item's labels, and the highest of all
} Bridge;

typedef struct {
    Bridge *bridges; // highest value in `other` first, then by name
    size_t count;
    size_t judged; // the items that have a label among the columns
    // Labels by highest columns, if asked for. A bridge counts once under each of its labels, and
    // any other item once, on the diagonal.
    Matrix counts;
} Bridges;

// The labels are those of the matrix's rows. Categories are matched to columns by name.
Bridges find_bridges(const Matrix *matrix, const Labels *labels, bool with_counts);
