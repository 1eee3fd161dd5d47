// Each item's nearest neighbours among the best-known items, which are the nodes.
#pragma once

#include "learned/similar/similarity.h"

// An item gets a group only if it shares so many lists with another.
enum { LISTS_TO_JOIN = 2 };

typedef struct {
    size_t size, node_count, each;
    uint32_t *nodes;   // their items, from the best known down
    double *evidence;  // the most lists that each item shares with another
    Match *neighbours; // `each` for every item, some of them empty
} Network;

Network network_of_pairs(const Graph *graph, bool has_counts);
// The lists are a Sample's, or the first of them.
Network network_of_lists(const ItemSets *lists, size_t size);
