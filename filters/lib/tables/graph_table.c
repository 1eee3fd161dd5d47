#include "tables/graph_table.h"

#include "base/memory.h"
#include "base/threads.h"
#include "data/graph_builder.h"
#include "names/near_misses.h"

#include <math.h>

typedef struct {
    double decay;
    EdgeList list;
    PairRowsVisitor *visit;
    void *context;
} GraphReader;

// The weights of the rows that this thread is on: as codes if they are their own, else in full.
static _Thread_local struct {
    double factor[MAX_GAPS + 1]; // of each column; factor[0] is the graph's scale
    bool has_codes;
    uint32_t *codes;
    size_t room; // for codes
    double *weights;
} parsed;

// Where the decay is a simple fraction, a common denominator makes every factor whole.
// Returns whether it did.
static bool choose_factors(double decay, size_t columns, double *factor)
{
    double below = 1;
    while (below <= 100 && round(decay * below) / below != decay)
        below++;
    bool is_whole = below <= 100 && pow(below, (double)columns - 1) <= 1e6;
    for (size_t gap = 0; gap < columns; gap++)
        factor[gap] = is_whole ? pow(round(decay * below), (double)gap) *
                                     pow(below, (double)(columns - 1 - gap))
                               : pow(decay, (double)gap);
    return is_whole || columns == 1;
}

static double row_weight(const Rows *rows, size_t row, const PairColumns *columns)
{
    if (columns->shape.kind == PAIR_WEIGHT || !columns->is_named)
        return cell_weight(rows, row, columns->value[0]);
    double weight = 0;
    for (size_t gap = 0; gap < columns->shape.columns; gap++)
        weight += parsed.factor[gap] * (double)pair_count(rows, row, columns, gap);
    return weight;
}

// The usual case, a column at a time: counts so small that the weights are their own codes.
VECTORISED static bool code_whole_weights(const Rows *rows, const PairColumns *columns)
{
    const size_t count = rows->count;
    uint32_t *codes = parsed.codes = grow(parsed.codes, &parsed.room, 2 * count, sizeof *codes);
    uint32_t *counts = codes + count;
    memset(codes, 0, count * sizeof *codes);
    double highest_weight = 0;
    for (size_t gap = 0; gap < columns->shape.columns; gap++) {
        if (!column_digits(rows, columns->value[gap], NULL, count, false, counts))
            return false;
        uint32_t factor = (uint32_t)parsed.factor[gap], highest = 0;
        for (size_t row = 0; row < count; row++) {
            codes[row] += factor * counts[row];
            highest = MAX(highest, counts[row]);
        }
        highest_weight += parsed.factor[gap] * highest;
    }
    return highest_weight < EDGE_SPILLED;
}

static void parse_rows(void *context, const Rows *rows, const PairColumns *columns,
                       const PairItems *items)
{
    (void)items;
    const GraphReader *reader = context;
    parsed.has_codes = choose_factors(reader->decay, columns->shape.columns, parsed.factor) &&
                       columns->shape.kind != PAIR_WEIGHT && columns->value[0] != NO_COLUMN &&
                       code_whole_weights(rows, columns);
    if (parsed.has_codes)
        return;
    parsed.codes = grow(parsed.codes, &parsed.room, rows->count, sizeof *parsed.codes);
    parsed.weights = reallocate(parsed.weights, rows->count, sizeof *parsed.weights);
    for (size_t row = 0; row < rows->count; row++)
        parsed.weights[row] = row_weight(rows, row, columns);
}

static void keep_rows(void *context, const Rows *rows, const PairColumns *columns,
                      const PairItems *items)
{
    GraphReader *reader = context;
    reader->list.graph.scale = parsed.factor[0];
    for (size_t row = 0; !parsed.has_codes && row < rows->count; row++)
        parsed.codes[row] = graph_encode(&reader->list.graph, parsed.weights[row]);
    for (const uint32_t *first = items->first, *start = items->run_start;
         first < items->first + items->runs; first++, start++)
        edge_list_add(&reader->list, *first, items->second + *start, parsed.codes + *start,
                      start[1] - start[0]);
    if (reader->visit)
        reader->visit(reader->context, rows, columns, items);
}

Graph read_graph(const char *const *paths, size_t count, Reading how, double decay)
{
    return read_graph_visiting(paths, count, how, decay, NULL, NULL);
}

Graph read_graph_visiting(const char *const *paths, size_t count, Reading how, double decay,
                          PairRowsVisitor *visit, void *context)
{
    GraphReader reader = {decay, .visit = visit, .context = context};
    Names *items = names_new();
    bool has_loners = scan_pairs(paths, count, how, items, parse_rows, keep_rows, &reader);
    Graph graph = graph_from_list(&reader.list, items, has_loners);
    note_near_twins(graph.items);
    return graph;
}
