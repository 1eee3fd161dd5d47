// Whether groups are more than chance would give. Any data can be divided, even noise.
#pragma once

#include "data/labels.h"
#include "learned/groups/groups.h"
#include "learned/groups/sample.h"

// Half of the lists form groups of their own, and the other half judges those. Returns a new array
// of whether the one most like each of the given groups passed. `items` are theirs.
bool *borne_out(const Grouping *grouping, const Names *items, const Sample *sample, Search search);

// The same for groups of a graph's items. Where the sample is all zero, there are no lists, and
// all pass if one holds together better than any could among random lists.
bool *judge_groups(const Grouping *grouping, const Graph *graph, bool has_counts,
                   const Sample *sample, Search search);
// The same for stored groups. A few can pass by luck, so none does unless those that pass hold most
// of the members.
bool *judge_stored(const Labels *labels, const Graph *graph, bool has_counts, const Sample *sample,
                   Search search);
