// Twins' strongest pair is with each other. So with that weight on the diagonal, their rows of the
// graph are equal, and so are the sums of their entries' hashes.
#include "learned/groups/twins.h"

#include "base/memory.h"
#include "base/random.h"
#include "base/sort.h"

#include <stdlib.h>

typedef struct {
    const Graph *graph;
    uint64_t *sums;
} Hashing;

static uint64_t hash_entry(size_t column, double weight)
{
    return mix_bits(sort_key(weight) + column);
}

static void hash_row(void *context, size_t x, const Edge *edges, size_t count)
{
    const Hashing *hashing = context;
    uint64_t sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += hash_entry(edges[i].other, edge_weight(hashing->graph, edges[i]));
    hashing->sums[x] += sum;
}

static void hash_columns(void *context, size_t x, const Edge *edges, size_t count)
{
    const Hashing *hashing = context;
    for (size_t i = 0; i < count; i++)
        hashing->sums[edges[i].other] += hash_entry(x, edge_weight(hashing->graph, edges[i]));
}

uint32_t *first_twins(const Graph *graph, const double *strongest, const uint32_t *items,
                      size_t count)
{
    Hashing hashing = {graph, allocate(graph->size, sizeof(uint64_t))};
    graph_visit(graph, hash_row, hash_columns, &hashing);
    uint64_t *records = allocate(2 * count, sizeof *records); // a hash and an index
    for (size_t i = 0; i < count; i++) {
        records[2 * i] = hashing.sums[items[i]] + hash_entry(items[i], strongest[items[i]]);
        records[2 * i + 1] = i;
    }
    sort_records(records, count, 2, UINT64_MAX);

    uint32_t *twins = allocate(graph->size, sizeof *twins);
    for (size_t i = 0, first = 0; i < count; i++) {
        first = records[2 * i] == records[2 * first] ? first : i;
        twins[items[records[2 * i + 1]]] = (uint32_t)records[2 * first + 1];
    }
    free(records);
    free(hashing.sums);
    return twins;
}
