// Leiden divides the graph of the best-known items' nearest neighbours. Any other item with enough
// evidence joins the group that its neighbours vote for.
#include "learned/groups/groups.h"

#include "base/memory.h"
#include "base/sort.h"
#include "learned/groups/leiden.h"
#include "learned/groups/twins.h"
#include "learned/similar/similarity.h"

#include <math.h>
#include <stdlib.h>

enum {
    ENOUGH_LISTS = 3,   // that a node shares with some other item
    LISTS_TO_JOIN = 2,  // the same for an item that only joins a group
    ENOUGH_NODES = 100, // or else half of all items
    MOST_NODES = 10000,
    NEIGHBOURS = 30,
    MOST_GROUPS = 40, // at a resolution of 1 or less
    SMALLEST_GROUP = 3,
};

// Harder on popularity than for neighbours, or the hits would tie all groups together.
static const Weighting WEIGHTING = {.power = 0.75, .shrinkage = 10};
// Plain modularity, at 1, lumps together genres that people tell apart.
static const double USUAL_RESOLUTION = 1.35;

typedef struct {
    const Graph *graph;
    const double *evidence; // the weight of each item's strongest pair
    double least_evidence;
    size_t node_count;
    uint32_t *nodes;   // the items that Leiden divides
    uint32_t *node_of; // for each of those; twins share a node, since nothing could tell them apart
    size_t each;
    Match *neighbours; // `each` for every item, all of them nodes
} Network;

// In small data, such as one person's playlists, the bar drops until enough items clear it.
static void choose_nodes(Network *network, Similarity *similarity, bool has_counts)
{
    size_t size = network->graph->size;
    uint32_t *order = sorted_order(network->evidence, size, 1);
    double reached = network->evidence[order[size - MIN((size + 1) / 2, ENOUGH_NODES)]];
    network->least_evidence = has_counts ? MAX(MIN(floor(reached), ENOUGH_LISTS), 1) : 0;
    network->nodes = allocate(MIN(size, MOST_NODES), sizeof *network->nodes);
    for (size_t i = size; i-- > 0;) {
        if (network->node_count < MOST_NODES &&
            network->evidence[order[i]] >= network->least_evidence)
            network->nodes[network->node_count++] = order[i];
        else
            rule_out(similarity, order[i]);
    }
    free(order);
}

static Network network_of(Similarity *similarity, bool has_counts)
{
    Network network = {similarity->graph, .evidence = similarity->strongest};
    choose_nodes(&network, similarity, has_counts);
    network.node_of =
        first_twins(network.graph, network.evidence, network.nodes, network.node_count);
    // Among few items, the usual number of neighbours would be everybody.
    network.each = MIN(NEIGHBOURS, (size_t)(1.5 * sqrt((double)network.node_count)) + 1);
    network.neighbours = most_similar(similarity, network.each);
    return network;
}

// A link from each node to its neighbours. Together a node's links weigh the fourth root of its
// evidence: the well known lead, but do not drown out a niche.
static WeightedLink *links_of(const Network *network, size_t *count)
{
    WeightedLink *links = allocate(network->node_count * network->each, sizeof *links);
    *count = 0;
    for (uint32_t node = 0; node < network->node_count; node++) {
        const Match *matches = network->neighbours + network->nodes[node] * network->each;
        double sum = 0;
        for (size_t k = 0; k < network->each; k++)
            sum += matches[k].similarity;
        double total = pow(network->evidence[network->nodes[node]], 0.25);
        for (size_t k = 0; k < network->each && matches[k].similarity > 0; k++)
            links[(*count)++] = (WeightedLink){network->node_of[network->nodes[node]],
                                               network->node_of[matches[k].item],
                                               total * matches[k].similarity / sum};
    }
    return links;
}

// Renumbers groups by falling size, and dissolves the small ones and those past the first `most`.
// Numbers are below `count`. Returns how many groups were large enough.
static size_t keep_largest(uint32_t *group_of, size_t count, size_t smallest, size_t most)
{
    double *negated_sizes = allocate(count, sizeof *negated_sizes);
    for (size_t i = 0; i < count; i++)
        if (group_of[i] != NO_NAME)
            negated_sizes[group_of[i]]--;
    uint32_t *order = sorted_order(negated_sizes, count, 1);
    uint32_t *number = allocate(count, sizeof *number);
    size_t large = 0;
    for (uint32_t place = 0; place < count; place++) {
        large += -negated_sizes[order[place]] >= (double)smallest;
        number[order[place]] = place < MIN(large, most) ? place : NO_NAME;
    }
    for (size_t i = 0; i < count; i++)
        if (group_of[i] != NO_NAME)
            group_of[i] = number[group_of[i]];
    free(negated_sizes);
    free(order);
    free(number);
    return large;
}

// Of too many groups the smallest are dropped. If that loses over a tenth of the nodes, coarser
// groups are tried, which cannot help where no link joins them.
static void divide_nodes(const Network *network, double resolution, uint64_t seed,
                         Grouping *grouping)
{
    enum { MOST_TRIES = 6 };
    size_t count = 0, nodes = network->node_count;
    WeightedLink *links = links_of(network, &count);
    size_t most = (size_t)(MOST_GROUPS * MAX(resolution, 1));
    size_t smallest = MAX(EXEMPLARS, MIN(SMALLEST_GROUP, nodes / 4));
    resolution *= USUAL_RESOLUTION;
    for (size_t try = 0; count > 0 && try < MOST_TRIES; try++) {
        uint32_t *communities = leiden_communities(nodes, links, count, resolution, seed);
        for (size_t node = 0; node < nodes; node++)
            communities[node] = communities[network->node_of[network->nodes[node]]];
        size_t found = keep_largest(communities, nodes, smallest, most);
        size_t lost = 0;
        for (size_t node = 0; node < nodes; node++)
            lost += communities[node] == NO_NAME;
        bool will_do = found <= most || lost <= nodes / 10;
        if (will_do || try == 0) {
            grouping->count = MIN(found, most);
            grouping->dissolved = found - grouping->count;
            for (size_t node = 0; node < nodes; node++)
                grouping->group_of[network->nodes[node]] = communities[node];
        }
        free(communities);
        if (will_do)
            break;
        resolution /= 2;
    }
    free(links);
}

// Fills in each group's share of the similarity of an item's neighbours, and returns the group with
// the largest, or NO_NAME.
static uint32_t vote(const Network *network, const Grouping *grouping, size_t item, double *shares)
{
    const Match *matches = network->neighbours + item * network->each;
    double sum = 0;
    for (size_t k = 0; k < network->each; k++)
        sum += matches[k].similarity;
    memset(shares, 0, grouping->count * sizeof *shares);
    uint32_t winner = NO_NAME;
    for (size_t k = 0; k < network->each && matches[k].similarity > 0; k++) {
        uint32_t group = grouping->group_of[matches[k].item];
        if (group == NO_NAME)
            continue;
        shares[group] += matches[k].similarity / sum;
        if (winner == NO_NAME || shares[group] > shares[winner])
            winner = group;
    }
    return winner;
}

// All vote before any joins, so that the order of the items does not matter.
static void place_the_rest(const Network *network, Grouping *grouping)
{
    size_t size = network->graph->size;
    uint32_t *placed = allocate(size, sizeof *placed);
    double *shares = allocate(grouping->count, sizeof *shares);
    for (size_t item = 0; item < size; item++) {
        placed[item] = grouping->group_of[item];
        if (placed[item] == NO_NAME &&
            network->evidence[item] >= MIN(network->least_evidence, LISTS_TO_JOIN))
            placed[item] = vote(network, grouping, item, shares);
    }
    free(shares);
    free(grouping->group_of);
    grouping->group_of = placed;
    grouping->count = keep_largest(placed, size, EXEMPLARS, SIZE_MAX);
}

// An exemplar is well known, and has its neighbours within its group.
static void describe_groups(const Network *network, Grouping *grouping)
{
    size_t size = network->graph->size;
    grouping->groups = allocate(grouping->count, sizeof *grouping->groups);
    double *negated_merits = allocate(size, sizeof *negated_merits);
    double *shares = allocate(grouping->count, sizeof *shares);
    for (size_t item = 0; item < size; item++) {
        if (grouping->group_of[item] == NO_NAME)
            continue;
        vote(network, grouping, item, shares);
        double share = shares[grouping->group_of[item]];
        negated_merits[item] = -network->evidence[item] * share * share;
    }
    uint32_t *order = sorted_order(negated_merits, size, 1);
    for (size_t i = 0; i < size; i++) {
        if (grouping->group_of[order[i]] == NO_NAME)
            continue;
        Group *group = &grouping->groups[grouping->group_of[order[i]]];
        if (group->size < EXEMPLARS)
            group->exemplars[group->size] = order[i];
        group->size++;
    }
    free(order);
    free(shares);
    free(negated_merits);
}

Grouping find_groups(const Graph *graph, bool has_counts, double resolution, uint64_t seed)
{
    Similarity similarity = similarity_new(graph, has_counts, WEIGHTING);
    Network network = network_of(&similarity, has_counts);
    Grouping grouping = {.group_of = allocate(graph->size, sizeof(uint32_t)),
                         .rests_on_single_lists = network.least_evidence == 1};
    for (size_t item = 0; item < graph->size; item++)
        grouping.group_of[item] = NO_NAME;
    divide_nodes(&network, resolution, seed, &grouping);
    place_the_rest(&network, &grouping);
    describe_groups(&network, &grouping);
    similarity_free(&similarity);
    free(network.nodes);
    free(network.node_of);
    free(network.neighbours);
    return grouping;
}
