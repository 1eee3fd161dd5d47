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
        fail("more than 2^31 pairs have weights that are not whole; use fewer items");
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

double graph_weight(const Graph *graph, size_t x, size_t y)
{
    const Edge *edge = edge_from(graph, x, y), *end = graph->edges + graph->start[x + 1];
    return edge < end && edge->other == y ? edge_weight(graph, *edge) : 0;
}

// The items in bands of equal width, and where each row's edges to each band begin.
typedef struct {
    const Graph *graph;
    void *context;
    size_t count, width;
    uint32_t *cuts; // for band b and row x at [b * size + x], from the start of the row
} Bands;

static void cut_rows(Bands *bands)
{
    const Graph *graph = bands->graph;
#pragma omp for schedule(dynamic, 256)
    for (size_t x = 0; x < graph->size; x++)
        for (size_t band = x / bands->width + 1; band <= bands->count; band++)
            bands->cuts[band * graph->size + x] =
                (uint32_t)(edge_from(graph, x, band * bands->width) -
                           (graph->edges + graph->start[x]));
}

// Visits the edges from the rows first_row to end_row - 1 to the bands first_band to end_band - 1.
static void visit_tile(const Bands *bands, size_t first_row, size_t end_row, size_t first_band,
                       size_t end_band, EdgeVisitor *visit)
{
    enum { ROWS_AHEAD = 6, LINES_AHEAD = 8, EDGES_PER_LINE = 8 };
    const Graph *graph = bands->graph;
    const uint32_t *from = bands->cuts + first_band * graph->size;
    const uint32_t *to = bands->cuts + end_band * graph->size;
    for (size_t x = first_row; x < end_row; x++) {
        size_t ahead = MIN(x + ROWS_AHEAD, end_row - 1);
        size_t stop = MIN(to[ahead], from[ahead] + (size_t)LINES_AHEAD * EDGES_PER_LINE);
        for (size_t i = from[ahead]; i < stop; i += EDGES_PER_LINE)
            __builtin_prefetch(graph->edges + graph->start[ahead] + i);
        if (from[x] < to[x])
            visit(bands->context, x, graph->edges + graph->start[x] + from[x], to[x] - from[x]);
    }
}

static size_t threads_for(const Graph *graph)
{
    return graph->start[graph->size] < 20000 ? 1 : thread_count();
}

static size_t band_count(const Graph *graph)
{
    enum { CACHED_ITEMS = 1024, SHORTEST_STRETCH = 30 };
    size_t mean_row = graph->start[graph->size] / graph->size, threads = threads_for(graph);
    return (MIN(graph->size / CACHED_ITEMS, mean_row / SHORTEST_STRETCH) / threads + 1) * threads;
}

void graph_visit(const Graph *graph, EdgeVisitor *gather, EdgeVisitor *scatter, void *context)
{
    // A thread owns a band of items. Where rows are long, bands are narrow enough for what belongs
    // to their items to stay in the cache, and rows are gathered a band at a time as well.
    size_t size = graph->size, count = band_count(graph);

    Bands bands = {graph, context, count, (size + count - 1) / count,
                   allocate((count + 1) * size, sizeof(uint32_t))};
#pragma omp parallel if (threads_for(graph) > 1)
    {
        cut_rows(&bands);
#pragma omp for schedule(dynamic)
        for (size_t own = 0; own < count; own++) {
            size_t first = MIN(own * bands.width, size), end = MIN(first + bands.width, size);
            visit_tile(&bands, 0, end, own, own + 1, scatter);
            for (size_t other = own; other < count; other++)
                visit_tile(&bands, first, end, other, other + 1, gather);
        }
    }
    free(bands.cuts);
}
