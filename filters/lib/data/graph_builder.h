// Builds a graph from pairs in any order. Pairs in byte order, the usual case, are not moved.
#pragma once

#include "data/graph.h"

// Consecutive pairs that have the same first item.
typedef struct {
    uint32_t item, count;
} Stretch;

// Pairs as they were read. Starts as {0}.
typedef struct {
    Graph graph; // only its edges, spilled weights and scale
    size_t count, capacity;
    Stretch *stretches;
    size_t stretch_count, stretch_capacity;
} EdgeList;

// Adds edges from one item to some others, but for any to itself.
void edge_list_add(EdgeList *list, uint32_t item, const uint32_t *others, const uint32_t *codes,
                   size_t count);

// Uses the list up, and renumbers the items in byte order. Items in no pair are dropped only if
// `may_have_loners` is set.
Graph graph_from_list(EdgeList *list, Names *items, bool may_have_loners);
