// Groups of items that often meet, found without labels.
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
    size_t dissolved;   // smaller groups than these, which were too many
    bool rests_on_single_lists;
} Grouping;

// A resolution above 1 gives more and smaller groups.
Grouping find_groups(const Graph *graph, bool has_counts, double resolution, uint64_t seed);
