#include "learned/pairs/explanation.h"

#include "base/memory.h"
#include "base/sort.h"

#include <math.h>
#include <stdlib.h>

Pull *pulls_on(const Graph *graph, size_t x)
{
    Pull *pulls = allocate(graph->size, sizeof *pulls);
    for (uint32_t y = 0; y < graph->size; y++)
        pulls[y] = (Pull){y, .association = y < x ? graph_weight(graph, y, x) : 0};
    for (size_t e = graph->start[x]; e < graph->start[x + 1]; e++)
        pulls[graph->edges[e].other].association = edge_weight(graph, graph->edges[e]);
    return pulls;
}

// Moves the strongest pulls of one sign into the explanation, and leaves zeros behind.
static void take_strongest(Explanation *explanation, Pull *pulls, size_t count, double sign,
                           size_t number)
{
    double *strength = allocate(count, sizeof *strength);
    for (size_t y = 0; y < count; y++)
        strength[y] = sign * pulls[y].share;
    uint32_t *order = descending_order(strength, count, 1);
    for (size_t i = 0; i < number && strength[order[i]] > 0; i++) {
        explanation->pulls[explanation->count++] = pulls[order[i]];
        pulls[order[i]] = (Pull){0};
    }
    free(strength);
    free(order);
}

Explanation explain(const Graph *graph, const AffinityTerms *terms, size_t item, size_t category,
                    size_t number)
{
    double divisor = terms->spread[item] * 2 * (double)graph->size;
    Pull *pulls = pulls_on(graph, item);
    for (size_t y = 0; y < graph->size; y++) {
        double profile = pulls[y].profile = matrix_row(&terms->profile, y)[category];
        if (y != item && divisor > 0)
            pulls[y].share = (pulls[y].association - terms->mean[item]) * profile / divisor;
    }
    return strongest_pulls(graph, pulls, number);
}

Explanation strongest_pulls(const Graph *graph, Pull *pulls, size_t number)
{
    size_t size = graph->size;
    number = MIN(number, size);
    Explanation explanation = {allocate(2 * number + 1, sizeof(Pull)), 0};
    take_strongest(&explanation, pulls, size, 1, number);
    take_strongest(&explanation, pulls, size, -1, number);

    // Whole weights add up exactly, where associations would not.
    Pull rest = {NO_NAME, 0, 0, NAN};
    for (size_t y = 0; y < size; y++) {
        rest.share += pulls[y].share;
        rest.association += pulls[y].association;
    }
    explanation.pulls[explanation.count++] = rest;
    for (size_t i = 0; i < explanation.count; i++)
        explanation.pulls[i].association /= graph->scale;
    free(pulls);
    return explanation;
}
