#include "learned/groups/louvain.h"

#include "base/memory.h"
#include "data/item_sets.h"

#include <stdlib.h>

// The last few moves are not worth a sweep of their own.
enum { FIRST_SWEEPS = 4, LAST_SWEEPS = 2 };

typedef struct {
    const TieGraph *graph;
    double resolution;
    uint32_t *community;
    double *strengths; // of each community
    uint64_t *pulls;   // of each community on the block that moves; otherwise 0
    uint32_t *met;     // the communities that pull
} Division;

// Moves nodes of one community together to where modularity gains most. False if they stay.
static bool move_block(const Division *division, const uint32_t *nodes, size_t count)
{
    const TieGraph *graph = division->graph;
    uint32_t *community = division->community, *met = division->met;
    uint64_t *pulls = division->pulls;
    uint32_t own = community[nodes[0]], best = own, moving = (uint32_t)graph->size;
    double strength = 0;
    for (size_t i = 0; i < count; i++) {
        community[nodes[i]] = moving;
        strength += graph->strengths[nodes[i]];
    }
    size_t met_count = 0;
    for (size_t i = 0; i < count; i++) {
        const Tie *end = graph->ties + graph->start[nodes[i] + 1];
        for (const Tie *tie = graph->ties + graph->start[nodes[i]]; tie < end; tie++) {
            uint32_t other = met[met_count] = community[tie->other];
            met_count += pulls[other] == 0;
            pulls[other] += tie->weight;
        }
    }
    division->strengths[own] -= strength;
    double cost = division->resolution * strength / graph->total;
    double most = (double)pulls[own] - cost * division->strengths[own];
    for (size_t i = 0; i < met_count; i++) {
        double gain = (double)pulls[met[i]] - cost * division->strengths[met[i]];
        if (met[i] != moving && (gain > most || (gain == most && met[i] < best))) {
            most = gain;
            best = met[i];
        }
        pulls[met[i]] = 0;
    }
    division->strengths[best] += strength;
    for (size_t i = 0; i < count; i++)
        community[nodes[i]] = best;
    return best != own;
}

// Takes the present communities as blocks, and moves those. False if none moves.
static bool move_communities(const Division *division, const uint32_t *order, size_t most_sweeps)
{
    size_t size = division->graph->size, sweeps = 0;
    uint64_t *entries = allocate(size, sizeof *entries);
    for (size_t node = 0; node < size; node++)
        entries[node] = (uint64_t)order[division->community[node]] << 32 | node;
    ItemSets blocks = item_sets_of(entries, size, size, size);
    for (; sweeps < most_sweeps; sweeps++) {
        bool has_moved = false;
        for (const size_t *start = blocks.start; start < blocks.start + size; start++)
            if (start[0] < start[1])
                has_moved |= move_block(division, blocks.items + start[0], start[1] - start[0]);
        if (!has_moved)
            break;
    }
    free(entries);
    free(blocks.start);
    free(blocks.items);
    return sweeps > 0;
}

uint32_t *louvain(const TieGraph *graph, double resolution, Random *random)
{
    size_t size = graph->size;
    Division division = {graph,
                         resolution,
                         .community = allocate(size, sizeof(uint32_t)),
                         .strengths = allocate(size + 1, sizeof(double)),
                         .pulls = allocate(size + 1, sizeof(uint64_t)),
                         .met = allocate(size + 2, sizeof(uint32_t))};
    for (uint32_t node = 0; node < size; node++) {
        division.community[node] = node;
        division.strengths[node] = graph->strengths[node];
    }
    uint32_t *order = random_permutation(random, size);
    for (size_t sweeps = FIRST_SWEEPS; move_communities(&division, order, sweeps);)
        sweeps = 1;
    // Nodes that were carried along in a block may now be better off elsewhere.
    for (size_t i = 0; i < LAST_SWEEPS * size; i++)
        move_block(&division, order + i % size, 1);
    free(order);
    free(division.strengths);
    free(division.pulls);
    free(division.met);
    return division.community;
}
