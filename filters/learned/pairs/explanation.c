#include "learned/pairs/explanation.h"

#include "base/memory.h"
#include "base/sort.h"

#include <math.h>
#include <stdlib.h>

double *weights_of(const Graph *graph, size_t x)
{
    double *weights = allocate(graph->size, sizeof *weights);
    for (size_t y = 0; y < x; y++)
        weights[y] = graph_weight(graph, y, x);
    for (size_t e = graph->start[x]; e < graph->start[x + 1]; e++)
        weights[graph->edges[e].other] = edge_weight(graph, graph->edges[e]);
    return weights;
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
    size_t size = graph->size;
    double *weights = weights_of(graph, item);
    double divisor = terms->spread[item] * 2 * (double)size;
    Pull *pulls = allocate(size, sizeof *pulls);
    for (uint32_t y = 0; y < size; y++) {
        double profile = matrix_row(&terms->profile, y)[category];
        pulls[y] = (Pull){y, 0, weights[y] / graph->scale, profile};
        if (y != item && divisor > 0)
            pulls[y].share = (weights[y] - terms->mean[item]) * profile / divisor;
    }
    return strongest_pulls(graph, pulls, weights, number);
}

Explanation strongest_pulls(const Graph *graph, Pull *pulls, double *weights, size_t number)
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
        rest.association += pulls[y].association > 0 ? weights[y] : 0;
    }
    rest.association /= graph->scale;
    explanation.pulls[explanation.count++] = rest;
    free(weights);
    free(pulls);
    return explanation;
}
