#include "learned/pairs/weighing.h"

#include "base/memory.h"

Margins margins_of(const Graph *graph, const uint32_t *group_of)
{
    double *totals = allocate(graph->size, sizeof *totals);
    double *strongest = allocate(graph->size, sizeof *strongest);
    for (size_t x = 0; x < graph->size; x++) {
        double total = totals[x], most = strongest[x];
        for (size_t e = graph->start[x]; e < graph->start[x + 1]; e++) {
            size_t y = graph->edges[e].other;
            bool counts = !group_of || group_of[x] == group_of[y];
            double weight = counts * edge_weight(graph, graph->edges[e]);
            total += weight;
            totals[y] += weight;
            most = MAX(most, weight);
            strongest[y] = MAX(strongest[y], weight);
        }
        totals[x] = total;
        strongest[x] = most;
    }
    return (Margins){totals, strongest};
}
