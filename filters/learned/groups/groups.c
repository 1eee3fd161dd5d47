// One run of the Louvain method ends in one of many divisions that are about as good, and a few
// more lists send it to another. What many runs agree on changes far less.
#include "learned/groups/groups.h"

#include "base/memory.h"
#include "base/sort.h"
#include "learned/groups/louvain.h"
#include "mds/rows.h"

#include <math.h>
#include <stdlib.h>

enum { USUAL_GROUPS = 40, MOST_GROUPS = 400, SMALLEST_GROUP = 3, SWEEPS = 4 };

// Plain modularity, at 1, lumps together genres that people tell apart.
static const double USUAL_RESOLUTION = 1.45;
// A group that makes up less of its members' communities is only a border between others.
static const double LEAST_SHARE = 1.0 / 3;

// A tie from each node to its neighbours. Together a node's ties weigh the fifth root of its
// evidence: the well known lead, but do not drown out a niche.
static TieGraph ties_of(const Network *network)
{
    size_t nodes = network->node_count, each = network->each;
    uint32_t *node_of = inverse_order(network->nodes, network->size);
    TieGraph graph = {nodes, allocate(nodes + 2, sizeof(size_t)),
                      allocate(2 * nodes * each, sizeof(Tie)), allocate(nodes, sizeof(double)), 0};
    // The first pass counts node i's ties at start[i + 2]. The second fills from start[i + 1].
    for (size_t pass = 0; pass < 2; pass++) {
        for (uint32_t node = 0; node < nodes; node++) {
            const Match *matches = network->neighbours + network->nodes[node] * each;
            double scale = 1e4 * pow(network->evidence[network->nodes[node]], 0.2) /
                           similarity_sum(matches, each);
            for (const Match *match = matches; match < matches + each; match++) {
                if (match->similarity == 0)
                    continue;
                uint32_t other = node_of[match->item];
                uint32_t weight = (uint32_t)(scale * match->similarity) + 1;
                if (pass == 0) {
                    graph.start[node + 2]++;
                    graph.start[other + 2]++;
                    graph.strengths[node] += weight;
                    graph.strengths[other] += weight;
                } else {
                    graph.ties[graph.start[node + 1]++] = (Tie){other, weight};
                    graph.ties[graph.start[other + 1]++] = (Tie){node, weight};
                }
            }
        }
        for (size_t node = 0; pass == 0 && node < nodes; node++)
            graph.start[node + 2] += graph.start[node + 1];
    }
    graph.total = sum_of(graph.strengths, nodes);
    free(node_of);
    return graph;
}

// Renumbers groups by falling size, and dissolves the small ones and those past the first `most`.
// Numbers are below `count`. Returns how many groups were large enough.
static size_t keep_largest(uint32_t *group_of, size_t count, size_t most)
{
    double *sizes = allocate(count, sizeof *sizes);
    for (size_t i = 0; i < count; i++)
        if (group_of[i] != NO_NAME)
            sizes[group_of[i]]++;
    uint32_t *order = descending_order(sizes, count, 1), *place = inverse_order(order, count);
    size_t large = 0;
    for (size_t group = 0; group < count; group++)
        large += sizes[group] >= SMALLEST_GROUP;
    for (size_t i = 0; i < count; i++)
        if (group_of[i] != NO_NAME)
            group_of[i] = place[group_of[i]] < MIN(large, most) ? place[group_of[i]] : NO_NAME;
    free(sizes);
    free(order);
    free(place);
    return large;
}

typedef struct {
    size_t runs, most;      // a run has at most so many communities, and there are as many groups
    uint32_t **communities; // of each node, in each run
    Matrix overlaps;        // the strength that each run's communities have in each group
    double *totals;         // of each group, over all runs
} Consensus;

// The overlaps of a node's community in a run, or NULL if it has none there.
static double *overlaps_of(const Consensus *consensus, size_t run, size_t node)
{
    uint32_t community = consensus->communities[run][node];
    return community == NO_NAME
               ? NULL
               : matrix_row(&consensus->overlaps, run * consensus->most + community);
}

static void add_strength(const Consensus *consensus, size_t node, uint32_t group, double strength)
{
    for (size_t run = 0; group != NO_NAME && run < consensus->runs; run++) {
        double *overlaps = overlaps_of(consensus, run, node);
        if (overlaps) {
            overlaps[group] += strength;
            consensus->totals[group] += strength;
        }
    }
}

// Each member of a group counts for it in the runs that put the node with it, and against it in the
// others. An empty group scores 0, so a node that fits nowhere starts a new one.
static uint32_t best_group(const Consensus *consensus, size_t node, double *scores)
{
    size_t most = consensus->most, placed = 0;
    for (size_t group = 0; group < most; group++)
        scores[group] = -consensus->totals[group] / 2;
    for (size_t run = 0; run < consensus->runs; run++) {
        const double *overlaps = overlaps_of(consensus, run, node);
        placed += overlaps != NULL;
        for (size_t group = 0; overlaps && group < most; group++)
            scores[group] += overlaps[group];
    }
    uint32_t best = 0;
    for (uint32_t group = 0; group < most; group++)
        best = scores[group] > scores[best] ? group : best;
    return 2 * placed > consensus->runs && scores[best] >= 0 ? best : NO_NAME;
}

// A new array of each node's group. The best-known nodes choose first.
static uint32_t *agreed_groups(const TieGraph *graph, Search search, size_t most)
{
    Consensus consensus = {search.runs, most, allocate(search.runs, sizeof(uint32_t *)),
                           matrix_new(search.runs * most, most), allocate(most, sizeof(double))};
#pragma omp parallel for schedule(dynamic) if (graph->size > 500)
    for (size_t run = 0; run < search.runs; run++) {
        Random random = random_stream(search.seed, run);
        consensus.communities[run] = louvain(graph, search.resolution * USUAL_RESOLUTION, &random);
        keep_largest(consensus.communities[run], graph->size, most);
    }
    uint32_t *group_of = allocate(graph->size, sizeof *group_of);
    double *scores = allocate(most, sizeof *scores), *shares = allocate(most, sizeof *shares);
    for (size_t sweep = 0; sweep < SWEEPS; sweep++) {
        for (size_t node = 0; node < graph->size; node++) {
            add_strength(&consensus, node, sweep ? group_of[node] : NO_NAME,
                         -graph->strengths[node]);
            group_of[node] = best_group(&consensus, node, scores);
            add_strength(&consensus, node, group_of[node], graph->strengths[node]);
        }
    }
    for (size_t row = 0; row < consensus.overlaps.rows; row++) {
        const double *overlaps = matrix_row(&consensus.overlaps, row);
        double sum = sum_of(overlaps, most);
        for (size_t group = 0; sum > 0 && group < most; group++)
            shares[group] += overlaps[group] * overlaps[group] / sum;
    }
    for (uint32_t *group = group_of; group < group_of + graph->size; group++)
        if (*group != NO_NAME && shares[*group] < LEAST_SHARE * consensus.totals[*group])
            *group = NO_NAME;
    for (size_t run = 0; run < search.runs; run++)
        free(consensus.communities[run]);
    free(consensus.communities);
    free(consensus.totals);
    matrix_free(&consensus.overlaps);
    free(scores);
    free(shares);
    return group_of;
}

// The group that has the most of the similarity of an item's neighbours, or NO_NAME.
static uint32_t vote(const Network *network, const Grouping *grouping, size_t item, double *votes)
{
    const Match *matches = network->neighbours + item * network->each;
    memset(votes, 0, grouping->count * sizeof *votes);
    for (size_t k = 0; k < network->each; k++)
        if (matches[k].similarity > 0 && grouping->group_of[matches[k].item] != NO_NAME)
            votes[grouping->group_of[matches[k].item]] += matches[k].similarity;
    uint32_t winner = NO_NAME;
    for (uint32_t group = 0; group < grouping->count; group++)
        if (votes[group] > (winner == NO_NAME ? 0 : votes[winner]))
            winner = group;
    return winner;
}

Grouping find_groups(Network *network, Search search)
{
    size_t size = network->size;
    size_t most = (size_t)MIN(USUAL_GROUPS * MAX(search.resolution, 1), MOST_GROUPS);
    TieGraph graph = ties_of(network);
    // A small network is cheap to divide, and the most swayed by the random numbers.
    search.runs *= MIN(1 + 1500 / (graph.size + 1), 8);
    uint32_t *agreed = agreed_groups(&graph, search, MIN(2 * most, graph.size));
    size_t found = keep_largest(agreed, graph.size, most);
    Grouping grouping = {MIN(found, most), allocate(size, sizeof(uint32_t)),
                         found - MIN(found, most)};
    for (size_t i = 0; i < size; i++)
        grouping.group_of[network->nodes[i]] = i < graph.size ? agreed[i] : NO_NAME;

    // All vote before any joins, so that the order of the items does not matter.
    uint32_t *joined = allocate(size, sizeof *joined);
    double *votes = allocate(grouping.count, sizeof *votes);
    for (size_t item = 0; item < size; item++) {
        joined[item] = grouping.group_of[item];
        if (joined[item] == NO_NAME && network->evidence[item] >= LISTS_TO_JOIN)
            joined[item] = vote(network, &grouping, item, votes);
    }
    free(grouping.group_of);
    grouping.group_of = joined;
    keep_largest(joined, size, most);
    free(votes);
    free(agreed);
    free(graph.start);
    free(graph.ties);
    free(graph.strengths);
    free(network->nodes);
    free(network->evidence);
    free(network->neighbours);
    return grouping;
}
