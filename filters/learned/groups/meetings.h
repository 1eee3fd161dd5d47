// How often the members of groups meet.
#pragma once

#include "learned/groups/groups.h"

// A new array of how often each item meets the others of its group.
double *meetings_in_lists(const Grouping *grouping, const ItemSets *lists, size_t size);

// For every two categories, (seen - expected) / (seen + expected) of their items' meetings: -1
// where they never meet, and 0 where they do as often as their popularity explains. The diagonal
// is 1.
Matrix relate_groups(const Labels *labels, const Graph *graph);
