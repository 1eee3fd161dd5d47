#include "data/graph.h"

#include "base/memory.h"
#include "base/messages.h"
#include "base/threads.h"

#include <stdlib.h>

uint32_t graph_encode(Graph *graph, double weight)
{
    if (weight >= 0 && weight < EDGE_SPILLED && weight == (uint32_t)weight)
        return (uint32_t)weight;
    if (graph->spilled_count == EDGE_SPILLED)
        fail("more than 2^31 pairs have weights that are not whole; use fewer items (--min-lists)");
    graph->spilled = grow(graph->spilled, &graph->spilled_capacity, graph->spilled_count + 1,
                          sizeof *graph->spilled);
    graph->spilled[graph->spilled_count] = weight;
    return EDGE_SPILLED + (uint32_t)graph->spilled_count++;
}

void graph_free(Graph *graph)
{
    free(graph->start);
    free(graph->edges);
    free(graph->spilled);
}

// The first edge of row x to an item from `item` on.
static const Edge *edge_from(const Graph *graph, size_t x, size_t item)
{
    const Edge *first = graph->edges + graph->start[x];
    size_t count = graph->start[x + 1] - graph->start[x];
    if (item <= x + 1 || item >= graph->size)
        return item <= x + 1 ? first : first + count;
    // Neighbours are spread about evenly, so a guess lands a cache line or two away.
    size_t low = count * (item - x - 1) / (graph->size - x - 1), high = low;
    for (size_t step = 4; low > 0 && first[low - 1].other >= item; step *= 2) {
        high = low - 1;
        low -= MIN(step, low);
    }
    for (size_t step = 4; high < count && first[high].other < item; step *= 2) {
        low = high + 1;
        high = MIN(high + step, count);
    }
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (first[middle].other < item)
            low = middle + 1;
        else
            high = middle;
    }
    return first + low;
}

typedef struct {
    size_t first, end;
} Band;

static void visit_tile(const Graph *graph, Band rows, Band others, EdgeVisitor *visit,
                       void *context)
{
    for (size_t x = rows.first; x < rows.end; x++) {
        const Edge *first = edge_from(graph, x, others.first),
                   *end = edge_from(graph, x, others.end);
        if (first < end)
            visit(context, x, first, (size_t)(end - first));
    }
}

void graph_visit(const Graph *graph, EdgeVisitor *gather, EdgeVisitor *scatter, void *context)
{
    // A thread owns a band of items. Where rows are long, bands are narrow enough for what belongs
    // to their items to stay in the cache, and rows are gathered a band at a time as well.
    enum { CACHED_ITEMS = 1024, SHORTEST_STRETCH = 100, PARALLEL_EDGES = 20000 };
    size_t size = graph->size, edges = graph->start[size];
    size_t threads = edges < PARALLEL_EDGES ? 1 : thread_count();
    size_t bands = MIN(size / CACHED_ITEMS, edges / size / SHORTEST_STRETCH);
    bands = (bands / threads + 1) * threads;
    size_t width = (size + bands - 1) / bands,
           stride = width <= 4 * (size_t)CACHED_ITEMS ? width : size;

#pragma omp parallel for schedule(dynamic) if (threads > 1)
    for (size_t first = 0; first < size; first += width) {
        Band own = {first, MIN(first + width, size)};
        visit_tile(graph, (Band){0, own.end}, own, scatter, context);
        for (size_t other = first; other < size; other += stride)
            visit_tile(graph, own, (Band){other, other + stride}, gather, context);
    }
}
