#include "learned/groups/network.h"

#include "base/memory.h"
#include "base/sort.h"
#include "base/threads.h"

#include <math.h>
#include <stdlib.h>

enum {
    SHARED_LISTS = 5, // that a node has with some other item
    OWN_LISTS = 8,    // about the same bar, where the lists themselves are counted
    PRIOR_LISTS = 30, // added to those, lest a rare item have next to no discount
    ENOUGH_NODES = 100,
    MOST_NODES = 10000,
    NEIGHBOURS = 30,
};

// Harder on popularity than for neighbours, or the hits would tie all groups together.
static const Weighting WEIGHTING = {.power = 0.72, .shrinkage = 10};

// The popularity that a node must have. In small data the bar drops until enough items clear it.
static double bar_for_nodes(const double *popularity, size_t size, double enough)
{
    uint32_t *order = descending_order(popularity, size, 1);
    double bar = MIN(enough, popularity[order[MIN(size / 2, ENOUGH_NODES)]]);
    if (size > MOST_NODES)
        bar = MAX(bar, popularity[order[MOST_NODES]]);
    free(order);
    return bar;
}

// Among few nodes, the usual number of neighbours would be everybody.
static size_t neighbours_among(size_t nodes)
{
    return MIN(NEIGHBOURS, (size_t)(1.5 * sqrt((double)nodes)) + 1);
}

Network network_of_pairs(const Graph *graph, bool has_counts)
{
    size_t size = graph->size;
    Similarity similarity = similarity_new(graph, has_counts, WEIGHTING);
    Network network = {size, .evidence = allocate(size, sizeof(double))};
    double *fame = similarity.strongest,
           bar = bar_for_nodes(fame, size, has_counts ? SHARED_LISTS : 0);
    for (size_t x = 0; x < size; x++) {
        network.evidence[x] = has_counts ? fame[x] : SHARED_LISTS;
        network.node_count += fame[x] >= bar;
        if (fame[x] < bar)
            similarity.discounts[x].offered = 0;
    }
    network.each = neighbours_among(network.node_count) + TIE_ROOM;
    network.neighbours = most_similar(&similarity, network.each - TIE_ROOM);
    // Between equals their neighbours decide, and not their names.
    for (size_t x = 0; x < size; x++) {
        double sum = similarity_sum(network.neighbours + x * network.each, network.each);
        fame[x] = fame[x] < bar ? -1 : fame[x] + sum / NEIGHBOURS;
    }
    network.nodes = descending_order(fame, size, 1);
    free(fame);
    free(similarity.discounts);
    return network;
}

// What one thread finds neighbours with.
typedef struct {
    const uint32_t *nodes_in; // each list, where they come first
    const float *discounts;   // this and the rest: for each node
    uint32_t *tallies;
    float *values;
} Row;

// The similarities lack the factor for x's own popularity, which is the same in all.
VECTORISED static void match_item(const ItemSets *lists, const ItemSets *holders, size_t x, Row row,
                                  const Network *network)
{
    size_t nodes = network->node_count;
    memset(row.tallies, 0, nodes * sizeof *row.tallies);
    for (size_t i = holders->start[x]; i < holders->start[x + 1]; i++) {
        const uint32_t *items = lists->items + lists->start[holders->items[i]];
        size_t count = row.nodes_in[holders->items[i]];
#pragma GCC unroll 4
        for (size_t k = 0; k < count; k++)
            row.tallies[items[k]]++;
    }
    if (x < nodes)
        row.tallies[x] = 0;
    float shrinkage = (float)WEIGHTING.shrinkage, bar = 0;
#pragma omp simd
    for (size_t y = 0; y < nodes; y++) {
        float met = (float)(int32_t)row.tallies[y];
        row.values[y] = row.discounts[y] * met * met / (met + shrinkage);
    }
    Match *list = network->neighbours + x * network->each;
    for (uint32_t y = 0; y < nodes; y++) {
        if (row.values[y] > bar) {
            insert_match(list, network->each, (Match){row.values[y], y, row.tallies[y]});
            bar = list[network->each - 1].similarity;
        }
    }
    for (size_t k = 0; k < network->each; k++)
        network->evidence[x] = MAX(network->evidence[x], list[k].weight);
}

Network network_of_lists(const ItemSets *lists, size_t size)
{
    size_t rows = lists->start[lists->count];
    uint64_t *entries = allocate(rows, sizeof *entries);
    double *popularity = allocate(size, sizeof *popularity);
    for (size_t list = 0; list < lists->count; list++) {
        for (size_t i = lists->start[list]; i < lists->start[list + 1]; i++) {
            entries[i] = (uint64_t)lists->items[i] << 32 | list;
            popularity[lists->items[i]]++;
        }
    }
    ItemSets holders = item_sets_of(entries, rows, size, lists->count);
    Network network = {size, .nodes = allocate(size, sizeof(uint32_t)),
                       .evidence = allocate(size, sizeof(double))};
    // The nodes are the first items: as many as are popular enough in these lists.
    double bar = bar_for_nodes(popularity, size, OWN_LISTS);
    float *discounts = allocate(size, sizeof *discounts);
    for (uint32_t x = 0; x < size; x++) {
        network.nodes[x] = x;
        network.node_count += popularity[x] >= MAX(bar, 1);
        discounts[x] = (float)pow(popularity[x] + PRIOR_LISTS, -WEIGHTING.power);
    }
    uint32_t *nodes_in = allocate(lists->count, sizeof *nodes_in);
    for (size_t i = 0; i < holders.start[network.node_count]; i++)
        nodes_in[holders.items[i]]++;
    network.each = neighbours_among(network.node_count);
    network.neighbours = allocate(size * network.each, sizeof(Match));
#pragma omp parallel if (rows > 10000)
    {
        Row row = {nodes_in, discounts, allocate(network.node_count, sizeof(uint32_t)),
                   allocate(network.node_count, sizeof(float))};
#pragma omp for schedule(dynamic, 16)
        for (size_t x = 0; x < size; x++)
            if (popularity[x] >= LISTS_TO_JOIN)
                match_item(lists, &holders, x, row, &network);
        free(row.tallies);
        free(row.values);
    }
    free(entries);
    free(popularity);
    free(holders.start);
    free(holders.items);
    free(discounts);
    free(nodes_in);
    return network;
}
