#include "learned/pairs/weighing.h"

#include "algebra/sparse.h"

double *item_totals(const Graph *graph)
{
    Matrix ones = matrix_new(graph->size, 1);
    for (size_t x = 0; x < graph->size; x++)
        ones.values[x] = 1;
    double *totals = graph_times(graph, &ones).values;
    matrix_free(&ones);
    return totals;
}
