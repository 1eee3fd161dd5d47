#include "base/memory.h"
#include "cli/shared_options.h"
#include "learned/pairs/weighing.h"
#include "mds/rows.h"
#include "tables/graph_table.h"
#include "tsv/writer.h"

#include <math.h>

enum { MEASURE_PPMI, MEASURE_NPMI, MEASURE_COSINE, MEASURE_LIFT };

static int measure = MEASURE_PPMI;
static double decay = DEFAULT_DECAY;

static const Program program = {
    .name = "kin-weigh",
    .summary = "weigh pairs against the popularity of their items",
    .reads = "pairs, such as kin-cooccur's",
    .writes = "item1 item2 weight",
    .details = "With A a pair's association, s an item's sum of A, and T the sum of every s: lift "
               "is A T / (s1 s2), ppmi is ln(lift), npmi is ln(lift) / ln(T / A), and cosine is "
               "A / sqrt(s1 s2). Pairs that come out at or below 0 are dropped.",
    .example = "kin-weigh --measure npmi pairs.tsv | kin-affinity -l genres.tsv",
    .options =
        (const Option[]){
            {"measure", .value = "ppmi|npmi|cosine|lift", .choice = &measure,
             .help = "the measure of association"},
            DECAY_OPTION(&decay),
            COLUMNS_OPTION,
            HEADER_OPTIONS,
            ENCODING_OPTION,
            {0},
        },
};

enum { ROWS_PER_TASK = 8 };

typedef struct {
    const Graph *graph;
    double *totals, total; // of each item's edge weights, and of those
    size_t dropped;
} Weighing;

// Of an edge in row x. It may be 0 or below.
static double weigh(const Weighing *weighing, size_t x, Edge edge)
{
    double weight = edge_weight(weighing->graph, edge);
    if (weight == 0)
        return 0;
    double total = weighing->totals[x], other_total = weighing->totals[edge.other];
    double lift = lift_of(weight, total, other_total, weighing->total);
    switch (measure) {
    case MEASURE_PPMI:
        return log(lift);
    case MEASURE_NPMI:
        return log(lift) / log(weighing->total / weight);
    case MEASURE_COSINE:
        return sqrt(weight / total * (weight / other_total));
    default:
        return lift;
    }
}

static void write_rows(void *context, size_t task, Writer *part)
{
    Weighing *weighing = context;
    const Graph *graph = weighing->graph;
    size_t dropped = 0;
    for (size_t x = task * ROWS_PER_TASK; x < MIN((task + 1) * ROWS_PER_TASK, graph->size); x++) {
        for (size_t e = graph->start[x]; e < graph->start[x + 1]; e++) {
            double weight = weigh(weighing, x, graph->edges[e]);
            if (weight <= 0) {
                dropped++;
                continue;
            }
            write_name(part, names_get(graph->items, x));
            write_name(part, names_get(graph->items, graph->edges[e].other));
            write_number(part, weight);
            end_row(part);
        }
    }
#pragma omp atomic
    weighing->dropped += dropped;
}

int main(int argc, char **argv)
{
    Strings files = input_files(parse_arguments(&program, argc, argv), 0);
    Graph graph = read_graph(files.values, files.count, main_reading(), decay);
    double *totals = margins_of(&graph, NULL).totals;
    Weighing weighing = {&graph, totals, sum_of(totals, graph.size), 0};
    if (weighing.total == 0)
        fail("every pair has an association of 0; check the counts, and --decay");

    Writer *out = writer_open(NULL);
    write_header(out, "item1 item2 weight");
    write_in_parallel(out, (graph.size + ROWS_PER_TASK - 1) / ROWS_PER_TASK, write_rows, &weighing);
    writer_close(out);
    if (weighing.dropped)
        note("dropped %zu of %zu pairs, whose weight is 0 or below", weighing.dropped,
             graph.start[graph.size]);
    return 0;
}
