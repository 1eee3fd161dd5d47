#include "learned/umap/fuzzy.h"

#include "base/memory.h"

#include <stdlib.h>

// A weaker link has next to no pull, yet could be all that joins two parts of the graph.
static const float WEAKEST = 1.0F / 500;

// Strengths are exp(-rate * (distance - nearest distance)), at the rate that makes their sum the
// logarithm of the neighbourhood's size.
static void weigh_neighbours(const Neighbour *list, size_t count, Link *links)
{
    double wanted = log2((double)count + 1), mean = 0;
    for (size_t i = 0; i < count; i++)
        mean += list[i].distance / (double)count;

    // The sum is convex and falling, so Newton's method approaches the rate from below. Where many
    // tie for nearest, no rate is high enough.
    double rate = 0, highest = 1000 / MAX(mean, 1e-300);
    for (size_t step = 0; step < 64; step++) {
        double sum = 0, slope = 0;
        for (size_t i = 0; i < count; i++) {
            double beyond = list[i].distance - list[0].distance;
            float strength = expf((float)(-rate * beyond));
            links[i] = (Link){list[i].row, strength, strength};
            sum += links[i].strength;
            slope += links[i].strength * beyond;
        }
        if (sum - wanted < 1e-4 || slope == 0 || rate == highest)
            return;
        rate = MIN(rate + (sum - wanted) / slope, highest);
    }
}

// Stores each of a point's `each` links at both ends.
static FuzzyGraph both_ways(const Link *directed, size_t size, size_t each)
{
    FuzzyGraph graph = {size, allocate(size + 2, sizeof(size_t)),
                        allocate(2 * size * each, sizeof(Link))};
    for (size_t i = 0; i < size * each; i++)
        graph.start[directed[i].other + 2]++;
    for (size_t point = 0; point < size; point++)
        graph.start[point + 2] += graph.start[point + 1] + each;
    // Filling a point's links advances the next point's start to where it belongs.
    size_t *next = graph.start + 1;
    for (uint32_t point = 0; point < size; point++) {
        for (const Link *link = directed + point * each; link < directed + (point + 1) * each;
             link++) {
            graph.links[next[point]++] = *link;
            graph.links[next[link->other]++] = (Link){point, link->strength, 0};
        }
    }
    return graph;
}

// Joins the two directions of a link into the chance that either holds, and drops weak links.
static void unite(FuzzyGraph *graph)
{
    Link *united = allocate(graph->size, sizeof *united);
    size_t kept = 0;
    for (size_t point = 0; point < graph->size; point++) {
        size_t start = graph->start[point], end = graph->start[point + 1];
        graph->start[point] = kept;
        for (size_t i = start; i < end; i++) {
            Link link = graph->links[i], *both = &united[link.other];
            both->other = link.other;
            both->strength += link.strength * (1 - both->strength);
            both->own_strength = MAX(both->own_strength, link.own_strength);
        }
        for (size_t i = start; i < end; i++) {
            Link *both = &united[graph->links[i].other];
            if (both->strength >= WEAKEST)
                graph->links[kept++] = *both;
            *both = (Link){0};
        }
    }
    graph->start[graph->size] = kept;
    free(united);
}

FuzzyGraph fuzzy_graph(const NeighbourLists *lists)
{
    size_t size = lists->size, each = lists->each;
    Link *directed = allocate(size * each, sizeof *directed);
#pragma omp parallel for if (size * each > 100000)
    for (size_t point = 0; point < size; point++) {
        const Neighbour *list = lists->neighbours + point * each;
        size_t count = each;
        // A vacancy becomes a link to the point itself, which has no strength and is dropped.
        for (; count > 0 && is_vacancy(list[count - 1]); count--)
            directed[point * each + count - 1].other = (uint32_t)point;
        weigh_neighbours(list, count, directed + point * each);
    }
    FuzzyGraph graph = both_ways(directed, size, each);
    free(directed);
    unite(&graph);
    return graph;
}

void fuzzy_graph_free(FuzzyGraph *graph)
{
    free(graph->start);
    free(graph->links);
}
