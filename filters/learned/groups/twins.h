// Twins are items that are in exactly the same lists, as most of one playlist's artists are.
#pragma once

#include "data/graph.h"

// A new array that gives, for each of these items, the first index in `items` of itself or a twin.
// `strongest` is the weight of each item's strongest pair.
uint32_t *first_twins(const Graph *graph, const double *strongest, const uint32_t *items,
                      size_t count);
