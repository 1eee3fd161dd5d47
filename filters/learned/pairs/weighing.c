#include "learned/pairs/weighing.h"

#include "algebra/sparse.h"

#include <math.h>

Margins margins_of(const Graph *graph)
{
    Matrix ones = matrix_new(graph->size, 1);
    for (size_t x = 0; x < graph->size; x++)
        ones.values[x] = 1;
    Margins margins = {graph, graph_times(graph, &ones).values, 0};
    for (size_t x = 0; x < graph->size; x++)
        margins.total += margins.totals[x];
    matrix_free(&ones);
    return margins;
}

double weigh(const Margins *margins, Measure measure, size_t x, Edge edge)
{
    double weight = edge_weight(margins->graph, edge);
    if (weight == 0)
        return 0;
    double total = margins->totals[x], other_total = margins->totals[edge.other];
    double lift = lift_of(weight, total, other_total, margins->total);
    switch (measure) {
    case MEASURE_PPMI:
        return log(lift);
    case MEASURE_NPMI:
        return log(lift) / log(margins->total / weight);
    case MEASURE_COSINE:
        return sqrt(weight / total * (weight / other_total));
    default:
        return lift;
    }
}
