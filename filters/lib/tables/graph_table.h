// The association from tables of pairs.
#pragma once

#include "data/graph.h"
#include "tables/pairs_table.h"

// Repeats and both directions add up; column dK counts decay^K times.
Graph read_graph(const char *const *paths, size_t count, Reading how, double decay);

// The same, and shows `visit` all rows on the way, one Rows at a time.
Graph read_graph_visiting(const char *const *paths, size_t count, Reading how, double decay,
                          PairRowsVisitor *visit, void *context);
