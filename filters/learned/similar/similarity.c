#include "learned/similar/similarity.h"

#include "base/memory.h"
#include "learned/pairs/weighing.h"
#include "mds/rows.h"

#include <math.h>
#include <stdlib.h>

// The share of its similarity that a pair keeps where the profiles have nothing in common.
static const double LEAST_AGREEMENT = 0.25;

// Pairs do not say how many lists hold an item. Its strongest pair stands in for that: unlike the
// sum of its pairs, it does not grow with the length of the lists, nor change if weak pairs were
// pruned. A prior on top keeps an item that was hardly seen from having next to no discount.
Similarity similarity_new(const Graph *graph, bool has_counts, Weighting weighting)
{
    Margins margins = margins_of(graph, NULL);
    free(margins.totals);
    Similarity similarity = {graph, has_counts ? weighting.shrinkage : 0,
                             .strongest = margins.strongest,
                             .discounts = allocate(graph->size, sizeof(Discount))};
    for (size_t x = 0; x < graph->size; x++) {
        double popularity = similarity.strongest[x] + 2 * similarity.shrinkage;
        if (popularity > 0)
            similarity.discounts[x] =
                (Discount){pow(popularity, weighting.power - 1), pow(popularity, -weighting.power)};
    }
    return similarity;
}

void weigh_in(Similarity *similarity, const Matrix *matrix, const uint32_t *rows,
              const Labels *labels, const uint32_t *columns)
{
    size_t size = similarity->graph->size;
    Matrix *sought = &similarity->sought, *offered = &similarity->offered;
    *sought = matrix_new(size, matrix->columns);
    for (size_t x = 0; x < size; x++)
        if (rows[x] != NO_NAME)
            memcpy(matrix_row(sought, x), matrix_row(matrix, rows[x]),
                   matrix->columns * sizeof(double));
    normalise_rows(sought);

    // An item's own labels do not count, or a wrong one would bring it neighbours that confirm it.
    *offered = copy_rows(sought);
    for (size_t x = 0; labels && x < size; x++) {
        size_t count = labels_count(labels, x);
        for (size_t k = 0; k < count; k++)
            if (columns[labels_of(labels, x)[k]] != NO_NAME)
                matrix_row(offered, x)[columns[labels_of(labels, x)[k]]] += 1 / sqrt((double)count);
    }
    normalise_rows(offered);
}

// At most 1, so that a pair that fails without it need not be looked at.
static inline float agreement(const Similarity *similarity, size_t x, size_t y)
{
    if (!similarity->sought.values)
        return 1;
    const double *a = matrix_row(&similarity->sought, x), *b = matrix_row(&similarity->offered, y);
    double cosine = 0;
#pragma omp simd reduction(+ : cosine)
    for (size_t k = 0; k < similarity->sought.columns; k++)
        cosine += a[k] * b[k];
    return (float)(LEAST_AGREEMENT + (1 - LEAST_AGREEMENT) * MIN(MAX(cosine, 0), 1));
}

static inline float shrunk_cosine(const Similarity *similarity, size_t x, size_t y, double weight)
{
    double discount = similarity->discounts[x].sought * similarity->discounts[y].offered;
    return weight > 0 ? (float)(weight * discount * (weight / (weight + similarity->shrinkage)))
                      : 0;
}

// Empties the places beyond those wanted, but for a tie that fits.
static void settle_tie(Match *list, size_t wanted)
{
    float last = list[wanted - 1].similarity, beyond = list[wanted + TIE_ROOM - 1].similarity;
    for (Match *match = list; match < list + wanted + TIE_ROOM; match++)
        if (match->similarity < last || match->similarity == beyond)
            *match = (Match){0};
}

typedef struct {
    const bool *is_needed; // for each item; NULL for all
    size_t *start;
    Edge *edges; // NULL while they are counted
} Columns;

// Column y is counted at start[y + 2] and filled from start[y + 1], which so ends up as its end.
static void add_to_columns(void *context, size_t x, const Edge *edges, size_t count)
{
    const Columns columns = *(const Columns *)context;
    for (const Edge *edge = edges; edge < edges + count; edge++) {
        if (columns.is_needed && !columns.is_needed[edge->other])
            continue;
        if (columns.edges)
            columns.edges[columns.start[edge->other + 1]++] = (Edge){(uint32_t)x, edge->code};
        else
            columns.start[edge->other + 2]++;
    }
}

static void pass_over(void *context, size_t x, const Edge *edges, size_t count)
{
    (void)context, (void)x, (void)edges, (void)count;
}

// The graph holds each item's pairs with later items. This holds those with earlier ones.
static Graph lower_half(const Graph *graph, const bool *is_needed)
{
    Columns columns = {is_needed, .start = allocate(graph->size + 2, sizeof(size_t))};
    graph_visit(graph, pass_over, add_to_columns, &columns);
    for (size_t x = 0; x < graph->size; x++)
        columns.start[x + 2] += columns.start[x + 1];
    columns.edges = allocate(columns.start[graph->size + 1], sizeof(Edge));
    graph_visit(graph, pass_over, add_to_columns, &columns);
    return (Graph){.start = columns.start, .edges = columns.edges};
}

// Sifts a batch at a time, so that the profiles of those that are left load side by side.
static void offer(const Similarity *similarity, const Graph *half, size_t x, Match *list,
                  size_t places)
{
    enum { BATCH = 32, LINE = 64 / sizeof(double) };
    const Matrix *profiles = &similarity->offered;
    const Edge *end = half->edges + half->start[x + 1];
    for (const Edge *edge = half->edges + half->start[x]; edge < end;) {
        Match batch[BATCH];
        size_t count = 0;
        for (; edge < end && count < BATCH; edge++) {
            double weight = edge_weight(similarity->graph, *edge);
            batch[count] =
                (Match){shrunk_cosine(similarity, x, edge->other, weight), edge->other, weight};
            count += batch[count].similarity > list[places - 1].similarity;
        }
        for (size_t i = 0; i < count; i++)
            for (size_t k = 0; k < profiles->columns; k += LINE)
                __builtin_prefetch(matrix_row(profiles, batch[i].item) + k);
        for (Match *match = batch; match < batch + count; match++) {
            match->similarity *= agreement(similarity, x, match->item);
            if (match->similarity > list[places - 1].similarity)
                insert_match(list, places, *match);
        }
    }
}

Match *most_similar(const Similarity *similarity, size_t wanted)
{
    const Graph *graph = similarity->graph;
    size_t places = wanted + TIE_ROOM;
    Graph lower = lower_half(graph, NULL);
    Match *lists = allocate(graph->size * places, sizeof *lists);
#pragma omp parallel for schedule(dynamic, 64) if (graph->start[graph->size] > 20000)
    for (size_t x = 0; x < graph->size; x++) {
        offer(similarity, &lower, x, lists + x * places, places);
        offer(similarity, graph, x, lists + x * places, places);
        settle_tie(lists + x * places, wanted);
    }
    graph_free(&lower);
    return lists;
}

// One over the popularity. A rare member says more about a set than a hit that is in every list.
static double rarity(const Similarity *similarity, size_t item)
{
    return similarity->discounts[item].sought * similarity->discounts[item].offered;
}

// `sums` has an entry for each item, and is all zeros before and after.
static void match_set(const Similarity *similarity, const Graph *lower, const uint32_t *members,
                      size_t count, Match *sums, uint32_t *met, Match *list, size_t wanted)
{
    double total = 0;
    for (size_t i = 0; i < count; i++)
        total += rarity(similarity, members[i]);
    size_t met_count = 0;
    for (size_t i = 0; i < 2 * count; i++) {
        uint32_t x = members[i / 2];
        float share = total > 0 ? (float)(rarity(similarity, x) / total) : 0;
        const Graph *half = i % 2 ? similarity->graph : lower;
        const Edge *end = half->edges + half->start[x + 1];
        for (const Edge *edge = half->edges + half->start[x]; edge < end; edge++) {
            uint32_t y = edge->other;
            double weight = edge_weight(similarity->graph, *edge);
            if (weight > 0 && sums[y].weight == 0)
                met[met_count++] = y;
            sums[y].weight += weight;
            sums[y].similarity +=
                shrunk_cosine(similarity, x, y, weight) * agreement(similarity, x, y) * share;
        }
    }
    for (size_t i = 0; i < count; i++)
        sums[members[i]].similarity = 0;
    for (const uint32_t *y = met; y < met + met_count; y++) {
        sums[*y].item = *y;
        if (sums[*y].similarity > list[wanted + TIE_ROOM - 1].similarity)
            insert_match(list, wanted + TIE_ROOM, sums[*y]);
        sums[*y] = (Match){0};
    }
    settle_tie(list, wanted);
}

Match *most_similar_to_sets(const Similarity *similarity, const ItemSets *sets, size_t wanted)
{
    size_t size = similarity->graph->size, places = wanted + TIE_ROOM;
    bool *is_member = allocate(size, sizeof *is_member);
    for (size_t i = 0; i < sets->start[sets->count]; i++)
        is_member[sets->items[i]] = true;
    Graph lower = lower_half(similarity->graph, is_member);
    Match *lists = allocate(sets->count * places, sizeof *lists);
#pragma omp parallel if (sets->count > 16)
    {
        Match *sums = allocate(size, sizeof *sums);
        uint32_t *met = allocate(size, sizeof *met);
#pragma omp for schedule(dynamic, 16)
        for (size_t set = 0; set < sets->count; set++)
            match_set(similarity, &lower, sets->items + sets->start[set],
                      sets->start[set + 1] - sets->start[set], sums, met, lists + set * places,
                      wanted);
        free(sums);
        free(met);
    }
    free(is_member);
    graph_free(&lower);
    return lists;
}
