// Found groups as a table of labels.
#pragma once

#include "learned/groups/groups.h"
#include "tables/labels_table.h"

typedef struct {
    size_t groups, items;
} Written;

// Each group that is real, from the member that meets the others most, whose title names it.
Written write_groups(Writer *out, const Grouping *grouping, const bool *is_real, const Names *items,
                     const Names *titles, const double *meetings);
