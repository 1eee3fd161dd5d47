// The categories in each of the different cells of a column of labels.
#pragma once

#include "base/names.h"

typedef struct {
    Names *names;  // in normal form, as they are spelt
    size_t *start; // cell i has of[start[i]] up to of[start[i + 1] - 1]
    uint32_t *of;
    size_t count, capacity;
} CellLabels;

// What the header and the user tell about the cells.
typedef struct {
    const char *file;
    Text column;       // its name
    const char *split; // as in Reading
    enum {
        CELLS_UNKNOWN,
        CELLS_OWN,    // a report's items.tsv, where only | parts them
        CELLS_TITLES, // each is one name, whatever it holds
    } kind;
} LabelColumn;

// Whether they are groups of kin-cluster's that lack a column `provenance`, as 0.2.0's do.
bool are_named_as_groups(const Names *cells);

// Says on stderr how it parted them, where that had to be decided.
CellLabels labels_of_cells(const Names *cells, LabelColumn column);
