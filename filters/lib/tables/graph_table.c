#include "tables/graph_table.h"

#include "base/memory.h"
#include "base/threads.h"
#include "data/graph_builder.h"
#include "tables/cells.h"
#include "tables/pairs_table.h"

#include <math.h>
#include <stdlib.h>

// One thread's edges, from the rows that it has parsed.
typedef struct {
    EdgeList list;
    uint32_t *ids;
    size_t id_capacity;
} Parsed;

typedef struct {
    Names *items;
    PairColumns columns;
    double factor[MAX_GAPS + 1]; // of each column; factor[0] is the graph's scale
    EdgeList list;
    size_t self_pairs;
    Parsed *parsed;
} Gathering;

// Where the decay is a simple fraction, a common denominator makes every factor whole.
static void choose_factors(double decay, size_t columns, double *factor)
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
}

static inline double row_weight(const Gathering *gathering, const Rows *rows, size_t row)
{
    const PairColumns *columns = &gathering->columns;
    if (columns->shape.kind == PAIR_WEIGHT || !columns->is_named)
        return cell_weight(rows, row, columns->value[0]);
    double weight = 0;
    for (size_t gap = 0; gap < columns->shape.columns; gap++)
        weight += gathering->factor[gap] * (double)cell_count(rows, row, columns->value[gap]);
    return weight;
}

static void parse_rows(void *context, const Rows *rows)
{
    const Gathering *gathering = context;
    Parsed *parsed = &gathering->parsed[thread_index()];
    parsed->ids = grow(parsed->ids, &parsed->id_capacity, 2 * rows->count, sizeof *parsed->ids);
    uint32_t *first = parsed->ids, *second = first + rows->count;
    pair_items(rows, &gathering->columns, gathering->items, first, second);

    EdgeList list = parsed->list;
    edge_list_reset(&list, rows->count);
    for (size_t row = 0; row < rows->count; row++) {
        double weight = row_weight(gathering, rows, row);
        if (first[row] != second[row])
            edge_list_add(&list, first[row],
                          (Edge){second[row], graph_encode(&list.graph, weight)});
    }
    parsed->list = list;
}

static void keep_rows(void *context, const Rows *rows)
{
    Gathering *gathering = context;
    const EdgeList *list = &gathering->parsed[thread_index()].list;
    gathering->self_pairs += rows->count - list->count;
    edge_list_append(&gathering->list, list);
}

Graph read_graph(const char *const *paths, size_t count, double decay)
{
    Gathering gathering = {names_new(), .parsed = allocate(thread_count(), sizeof(Parsed))};
    for (size_t i = 0; i < count; i++) {
        Table *table = open_pairs(paths[i], &gathering.columns);
        choose_factors(decay, gathering.columns.shape.columns, gathering.factor);
        table_scan(table, parse_rows, keep_rows, &gathering);
        table_close(table);
    }
    finish_pairs(paths[0], gathering.list.count, gathering.self_pairs);
    for (size_t thread = 0; thread < thread_count(); thread++) {
        edge_list_free(&gathering.parsed[thread].list);
        free(gathering.parsed[thread].ids);
    }
    free(gathering.parsed);

    Graph graph = graph_from_list(&gathering.list, gathering.items, gathering.self_pairs > 0);
    graph.scale = gathering.factor[0];
    return graph;
}
