// Communities in a weighted graph, by igraph's Leiden method (Traag, Waltman and van Eck, 2019).
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint32_t from, to;
    double weight;
} WeightedLink;

// A new array of each node's community, numbered from 0: those of high modularity at this
// resolution. Links, of which there is at least one, have no direction and add up if they repeat.
uint32_t *leiden_communities(size_t nodes, const WeightedLink *links, size_t count,
                             double resolution, uint64_t seed);
