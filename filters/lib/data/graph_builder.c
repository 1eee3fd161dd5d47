#include "data/graph_builder.h"

#include "base/memory.h"
#include "base/sort.h"
#include "data/pairs.h"

#include <stdlib.h>

void edge_list_add(EdgeList *list, uint32_t item, const uint32_t *others, const uint32_t *codes,
                   size_t count)
{
    Edge *edges = list->graph.edges =
        grow(list->graph.edges, &list->capacity, list->count + count, sizeof(Edge));
    size_t end = list->count;
#pragma GCC unroll 4
    for (size_t i = 0; i < count; i++) {
        edges[end] = (Edge){others[i], codes[i]};
        end += others[i] != item;
    }
    list->stretches =
        grow(list->stretches, &list->stretch_capacity, list->stretch_count + 1, sizeof(Stretch));
    list->stretches[list->stretch_count] = (Stretch){item, (uint32_t)(end - list->count)};
    list->stretch_count += end > list->count;
    expect_more(edges, list->count * sizeof(Edge), end * sizeof(Edge),
                list->capacity * sizeof(Edge));
    list->count = end;
}

// Turns counts in start[x + 1] into the places where rows start.
static void accumulate(Graph *graph)
{
    for (size_t x = 0; x < graph->size; x++)
        graph->start[x + 1] += graph->start[x];
}

// Renumbers everything, and returns whether the list then is the graph's triangle as it stands.
static bool renumber(EdgeList *list, const uint32_t *new_id)
{
    Graph *graph = &list->graph;
    bool in_order = true;
    for (size_t i = 0; i < list->stretch_count; i++) {
        Stretch *stretch = &list->stretches[i];
        stretch->item = new_id[stretch->item];
        in_order &= i == 0 || stretch[-1].item <= stretch->item;
        graph->start[stretch->item + 1] += stretch->count;
    }
    accumulate(graph);
#pragma omp parallel for schedule(dynamic, 64) reduction(&& : in_order) if (list->count > 100000)
    for (size_t x = 0; x < graph->size; x++) {
        uint32_t previous = (uint32_t)x, descents = 0;
        for (Edge *edge = graph->edges + graph->start[x], *end = graph->edges + graph->start[x + 1];
             edge < end; edge++) {
            edge->other = new_id[edge->other];
            descents |= edge->other <= previous;
            previous = edge->other;
        }
        in_order = in_order && !descents;
    }
    return in_order;
}

static void sort_and_merge(EdgeList *list)
{
    Graph *graph = &list->graph;
    uint64_t *records = allocate(list->count, 2 * sizeof *records), *record = records;
    const Edge *edge = graph->edges;
    for (size_t i = 0; i < list->stretch_count; i++) {
        for (const Edge *end = edge + list->stretches[i].count; edge < end; edge++) {
            *record++ = pair_key(list->stretches[i].item, edge->other);
            *record++ = weight_word(edge_weight(graph, *edge));
        }
    }
    free(graph->edges);
    sort_records(records, list->count, 2, UINT64_MAX);
    size_t count = merge_pairs(records, list->count, (PairShape){PAIR_WEIGHT, 1});

    graph->edges = allocate(count, sizeof *graph->edges);
    graph->spilled_count = 0;
    memset(graph->start, 0, (graph->size + 1) * sizeof *graph->start);
    for (size_t i = 0; i < count; i++) {
        graph->start[(records[2 * i] >> 32) + 1]++;
        graph->edges[i] =
            (Edge){(uint32_t)records[2 * i], graph_encode(graph, word_weight(records[2 * i + 1]))};
    }
    accumulate(graph);
    free(records);
}

// Replaces *items by those of them that are in a pair, and new_id by their numbers there.
static void drop_loners(const EdgeList *list, Names **items, uint32_t *new_id)
{
    size_t count = names_count(*items);
    uint32_t *kept_id = allocate(count, sizeof *kept_id);
    for (size_t i = 0; i < list->stretch_count; i++)
        kept_id[new_id[list->stretches[i].item]] = true;
    for (size_t i = 0; i < list->count; i++)
        kept_id[new_id[list->graph.edges[i].other]] = true;
    Names *kept = names_new();
    for (size_t id = 0; id < count; id++)
        kept_id[id] = kept_id[id] ? names_add(kept, names_get(*items, id)) : NO_NAME;
    for (size_t id = 0; id < count; id++)
        new_id[id] = kept_id[new_id[id]];
    names_free(*items);
    *items = kept;
    free(kept_id);
}

Graph graph_from_list(EdgeList *list, Names *items, bool may_have_loners)
{
    uint32_t *new_id = names_sort(items);
    if (may_have_loners)
        drop_loners(list, &items, new_id);
    Graph *graph = &list->graph;
    graph->items = items;
    graph->size = names_count(items);
    graph->start = allocate(graph->size + 1, sizeof *graph->start);
    if (!renumber(list, new_id))
        sort_and_merge(list);
    free(new_id);
    free(list->stretches);
    return *graph;
}
