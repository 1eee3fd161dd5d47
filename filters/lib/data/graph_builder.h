// Builds a graph from pairs in any order. Pairs in byte order, the usual case, are not moved.
#pragma once

#include "data/graph.h"

// Consecutive pairs that have the same first item.
typedef struct {
    uint32_t item, count;
} Stretch;

// Pairs as they were read. Starts as {0}.
typedef struct {
    Graph graph; // only its edges and spilled weights
    size_t count, capacity;
    Stretch *stretches;
    size_t stretch_count, stretch_capacity;
} EdgeList;

// Empties the list and makes room for `count` pairs.
void edge_list_reset(EdgeList *list, size_t count);

// Adds the edges of one item, which may lie further on in the list's own room, but for any to
// itself.
void edge_list_add(EdgeList *list, uint32_t item, const Edge *edges, size_t count);
void edge_list_append(EdgeList *list, const EdgeList *more);
void edge_list_free(EdgeList *list);

// Uses the list up, and renumbers the items in byte order. Items in no pair are dropped only if
// `may_have_loners` is set.
Graph graph_from_list(EdgeList *list, Names *items, bool may_have_loners);
