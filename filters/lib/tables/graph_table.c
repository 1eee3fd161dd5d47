#include "tables/graph_table.h"

#include "base/memory.h"
#include "base/threads.h"
#include "data/graph_builder.h"
#include "names/near_misses.h"
#include "tsv/cells.h"

#include <math.h>
#include <stdlib.h>

// One thread's edges, from the rows that it has parsed.
typedef struct {
    EdgeList list;
    PairItems items;
    uint32_t *counts;
    size_t count_capacity;
} Parsed;

typedef struct {
    Names *items;
    PairColumns columns;
    double factor[MAX_GAPS + 1]; // of each column; factor[0] is the graph's scale
    bool has_whole_weights;
    EdgeList list;
    LeftOutPairs left_out;
    Parsed *parsed;
    PairRowsVisitor *visit;
    void *context;
} GraphReader;

// Where the decay is a simple fraction, a common denominator makes every factor whole.
// Returns whether it did.
static bool choose_factors(double decay, size_t columns, double *factor)
{
    double above = decay, below = 1;
    for (int denominator = 100; denominator >= 1; denominator--) {
        double numerator = round(decay * denominator);
        if (numerator / denominator == decay && pow(denominator, (double)columns - 1) <= 1e6) {
            above = numerator;
            below = denominator;
        }
    }
    for (size_t gap = 0; gap < columns; gap++)
        factor[gap] = pow(above, (double)gap) * pow(below, (double)(columns - 1 - gap));
    return columns == 1 || above == floor(above);
}

static double row_weight(const GraphReader *reader, const Rows *rows, size_t row)
{
    const PairColumns *columns = &reader->columns;
    if (columns->shape.kind == PAIR_WEIGHT || !columns->is_named)
        return cell_weight(rows, row, columns->value[0]);
    double weight = 0;
    for (size_t gap = 0; gap < columns->shape.columns; gap++)
        weight += reader->factor[gap] * (double)pair_count(rows, row, columns, gap);
    return weight;
}

// The usual case, a column at a time: counts so small that the weights are their own codes.
VECTORISED static bool code_whole_weights(const GraphReader *reader, const Rows *rows,
                                          uint32_t *counts, Edge *edges)
{
    const size_t count = rows->count;
    double highest_weight = 0;
    for (size_t gap = 0; gap < reader->columns.shape.columns; gap++) {
        if (!column_digits(rows, reader->columns.value[gap], NULL, count, false, counts))
            return false;
        uint32_t factor = (uint32_t)reader->factor[gap], highest = 0;
        for (size_t row = 0; row < count; row++) {
            edges[row].code += factor * counts[row];
            highest = MAX(highest, counts[row]);
        }
        highest_weight += reader->factor[gap] * highest;
    }
    return highest_weight < EDGE_SPILLED;
}

static void parse_rows(void *context, const Rows *rows)
{
    const GraphReader *reader = context;
    Parsed *parsed = &reader->parsed[thread_index()];
    const PairItems *items = &parsed->items;
    find_pair_items(&parsed->items, rows, &reader->columns, reader->items);

    EdgeList *list = &parsed->list;
    edge_list_reset(list, rows->count);
    Edge *edges = list->graph.edges;
    parsed->counts = grow(parsed->counts, &parsed->count_capacity, rows->count, sizeof(uint32_t));
    for (size_t row = 0; row < rows->count; row++)
        edges[row] = (Edge){items->second[row], 0};
    if (!reader->has_whole_weights || !code_whole_weights(reader, rows, parsed->counts, edges))
        for (size_t row = 0; row < rows->count; row++)
            edges[row].code = graph_encode(&list->graph, row_weight(reader, rows, row));
    for (size_t run = 0; run < items->runs; run++)
        edge_list_add(list, items->first[run], edges + items->run_start[run],
                      items->run_start[run + 1] - items->run_start[run]);
}

static void keep_rows(void *context, const Rows *rows)
{
    GraphReader *reader = context;
    const Parsed *parsed = &reader->parsed[thread_index()];
    reader->left_out.rows += rows->count - parsed->list.count;
    reader->left_out.blank += parsed->items.blank_rows;
    edge_list_append(&reader->list, &parsed->list);
    if (reader->visit)
        reader->visit(reader->context, rows, &reader->columns, &parsed->items);
}

Graph read_graph(const char *const *paths, size_t count, Reading how, double decay)
{
    return read_graph_visiting(paths, count, how, decay, NULL, NULL);
}

Graph read_graph_visiting(const char *const *paths, size_t count, Reading how, double decay,
                          PairRowsVisitor *visit, void *context)
{
    GraphReader reader = {names_new(), .parsed = allocate(thread_count(), sizeof(Parsed)),
                          .visit = visit, .context = context};
    for (size_t i = 0; i < count; i++) {
        Table *table = open_pairs(paths[i], how, &reader.columns);
        bool is_whole = choose_factors(decay, reader.columns.shape.columns, reader.factor);
        reader.has_whole_weights = is_whole && reader.columns.shape.kind != PAIR_WEIGHT &&
                                   reader.columns.value[0] != NO_COLUMN;
        table_scan(table, parse_rows, keep_rows, &reader);
        table_close(table);
    }
    finish_pairs(paths[0], reader.list.count, reader.left_out);
    for (size_t thread = 0; thread < thread_count(); thread++) {
        edge_list_free(&reader.parsed[thread].list);
        free(reader.parsed[thread].items.second);
        free(reader.parsed[thread].counts);
    }
    free(reader.parsed);

    Graph graph = graph_from_list(&reader.list, reader.items, reader.left_out.rows > 0);
    graph.scale = reader.factor[0];
    note_near_twins(graph.items);
    return graph;
}
