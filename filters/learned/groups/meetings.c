#include "learned/groups/meetings.h"

#include "base/memory.h"
#include "mds/rows.h"

#include <stdlib.h>

double *meetings_in_lists(const Grouping *grouping, const ItemSets *lists, size_t size)
{
    double *meetings = allocate(size, sizeof *meetings);
    uint32_t *held = allocate(grouping->count + 1, sizeof *held);
    for (const size_t *start = lists->start; start < lists->start + lists->count; start++) {
        const uint32_t *first = lists->items + start[0], *end = lists->items + start[1];
        for (const uint32_t *item = first; item < end; item++)
            held[group_or_rest(grouping, *item)]++;
        for (const uint32_t *item = first; item < end; item++)
            meetings[*item] += held[group_or_rest(grouping, *item)] - 1;
        memset(held, 0, (grouping->count + 1) * sizeof *held);
    }
    free(held);
    return meetings;
}

Matrix relate_groups(const Labels *labels, const Graph *graph)
{
    Matrix seen = matrix_named(labels->categories, labels->categories);
    seen.id_header = "category";
    double *sums = allocate(seen.rows, sizeof *sums);
    for (size_t x = 0; x < graph->size; x++) {
        for (size_t i = 0; i < labels_count(labels, x); i++) {
            double *row = matrix_row(&seen, labels_of(labels, x)[i]);
            for (size_t e = graph->start[x]; e < graph->start[x + 1]; e++)
                for (size_t k = 0; k < labels_count(labels, graph->edges[e].other); k++)
                    row[labels_of(labels, graph->edges[e].other)[k]] +=
                        edge_weight(graph, graph->edges[e]);
        }
    }
    for (size_t cell = 0; cell < seen.rows * seen.rows; cell++) {
        sums[cell / seen.rows] += seen.values[cell];
        sums[cell % seen.rows] += seen.values[cell];
    }
    double total = sum_of(sums, seen.rows);
    for (size_t a = 0; a < seen.rows; a++) {
        for (size_t b = a; b < seen.rows; b++) {
            double *ab = matrix_row(&seen, a) + b, *ba = matrix_row(&seen, b) + a;
            double met = *ab + *ba, expected = sums[a] * sums[b] / total;
            *ab = *ba = a == b ? 1 : (met - expected) / (met + expected);
        }
    }
    free(sums);
    return seen;
}
