// Whether groups are more than chance would give. Any data can be divided, even noise.
#pragma once

#include "learned/groups/groups.h"
#include "learned/groups/sample.h"

// Half of the lists form groups of their own, and the other half judges those. Returns a new array
// of whether the one most like each of the given groups passed. `items` are theirs.
bool *borne_out(const Grouping *grouping, const Names *items, const Sample *sample, Search search);

// The same without lists: all pass if one holds together better than any could among random lists.
bool *beyond_noise(const Grouping *grouping, const Graph *graph, bool has_counts);
