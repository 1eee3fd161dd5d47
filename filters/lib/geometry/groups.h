// Groups of items that keep company, found without labels.
#pragma once

#include "data/graph.h"

enum { EXEMPLARS = 2 };

typedef struct {
    size_t size;
    uint32_t exemplars[EXEMPLARS]; // its best-known typical members
} Group;

typedef struct {
    size_t count;
    Group *groups;      // largest first
    uint32_t *group_of; // for each item, or NO_NAME
    size_t least_lists; // that an item had to share with some other; 0 for weights
} Grouping;

// A resolution above 1 gives more and smaller groups.
Grouping find_groups(const Graph *graph, bool has_counts, double resolution, uint64_t seed);
