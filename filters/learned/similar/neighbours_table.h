// Neighbours as tables: `item rank neighbour distance`, and perhaps `similarity lists`.
#pragma once

#include "data/graph.h"
#include "learned/similar/similarity.h"
#include "nearest/candidates.h"
#include "tables/table.h"

// Pairs for finding neighbours in. A meeting counts the same at any gap.
Graph read_meetings_graph(const char *const *paths, size_t count, Reading how, bool *has_counts);

// The matches of some items, or of sets of them.
typedef struct {
    const Names *titles;
    size_t count, wanted;
    const Match *matches;
    const uint32_t *asked; // the items; NULL for all
    bool is_of_sets;
    const Names *lists; // the names of the sets; NULL for a single one
    bool has_counts;
} MatchTable;

void print_matches(MatchTable *table);

// Whether an open table has the columns item, neighbour and distance.
bool holds_neighbours(const Table *table);
// Up to `wanted` of the nearest for each item, numbered in byte order. Closes the table.
NeighbourLists neighbours_of_table(Table *table, size_t wanted, const Names **items);
