// The association from tables of pairs.
#pragma once

#include "data/graph.h"

// Repeats and both directions add up; column dK counts decay^K times.
Graph read_graph(const char *const *paths, size_t count, double decay);
