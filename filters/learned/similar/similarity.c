#include "learned/similar/similarity.h"

#include "base/memory.h"
#include "mds/rows.h"

#include <math.h>
#include <stdlib.h>

// The share of its similarity that a pair keeps where the profiles have nothing in common.
static const double LEAST_AGREEMENT = 0.25;

typedef struct Discount {
    double sought, offered;
} Discount;

static void strongest_in_row(void *context, size_t x, const Edge *edges, size_t count)
{
    const Similarity *similarity = context;
    double strongest = similarity->strongest[x];
    for (size_t i = 0; i < count; i++)
        strongest = MAX(strongest, edge_weight(similarity->graph, edges[i]));
    similarity->strongest[x] = strongest;
}

static void strongest_in_columns(void *context, size_t x, const Edge *edges, size_t count)
{
    (void)x;
    for (size_t i = 0; i < count; i++)
        strongest_in_row(context, edges[i].other, edges + i, 1);
}

double *strongest_pairs(const Graph *graph)
{
    Similarity similarity = {graph, .strongest = allocate(graph->size, sizeof(double))};
    graph_visit(graph, strongest_in_row, strongest_in_columns, &similarity);
    return similarity.strongest;
}

// Pairs do not say how many lists hold an item. Its strongest pair stands in for that: unlike the
// sum of its pairs, it does not grow with the length of the lists, nor change if weak pairs were
// pruned. A prior on top keeps an item that was hardly seen from having next to no discount.
Similarity similarity_new(const Graph *graph, bool has_counts, Weighting weighting)
{
    Similarity similarity = {graph, has_counts ? weighting.shrinkage : 0,
                             .strongest = strongest_pairs(graph),
                             .discounts = allocate(graph->size, sizeof(Discount))};
    for (size_t x = 0; x < graph->size; x++) {
        double popularity = similarity.strongest[x] + 2 * similarity.shrinkage;
        if (popularity > 0)
            similarity.discounts[x] =
                (Discount){pow(popularity, weighting.power - 1), pow(popularity, -weighting.power)};
    }
    return similarity;
}

void rule_out(Similarity *similarity, size_t item)
{
    similarity->discounts[item].offered = 0;
}

void similarity_free(Similarity *similarity)
{
    free(similarity->strongest);
    free(similarity->discounts);
    matrix_free(&similarity->sought);
    matrix_free(&similarity->offered);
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
static double agreement(const Similarity *similarity, size_t x, size_t y)
{
    if (!similarity->sought.values)
        return 1;
    const double *a = matrix_row(&similarity->sought, x), *b = matrix_row(&similarity->offered, y);
    double cosine = 0;
#pragma omp simd reduction(+ : cosine)
    for (size_t k = 0; k < similarity->sought.columns; k++)
        cosine += a[k] * b[k];
    return LEAST_AGREEMENT + (1 - LEAST_AGREEMENT) * MIN(MAX(cosine, 0), 1);
}

static inline double shrunk_cosine(const Similarity *similarity, size_t x, size_t y, double weight)
{
    double discount = similarity->discounts[x].sought * similarity->discounts[y].offered;
    return weight > 0 ? weight * discount * (weight / (weight + similarity->shrinkage)) : 0;
}

// Turns a heap of wanted + TIE_ROOM places into the list of matches.
static void settle(Match *heap, size_t wanted)
{
    size_t places = wanted + TIE_ROOM;
    matches_sort(heap, places);
    double last = heap[wanted - 1].similarity, beyond = heap[places - 1].similarity;
    for (size_t k = 0; k < places; k++)
        if (heap[k].similarity < last || heap[k].similarity == beyond)
            heap[k] = (Match){0};
}

typedef struct {
    const Similarity *similarity;
    size_t places;
    Match *heaps;
    double *bars; // the similarity at each heap's root, side by side so as to stay in the cache
} Selection;

static inline void offer(const Selection *selection, size_t x, size_t y, double weight)
{
    const Similarity *similarity = selection->similarity;
    double value = shrunk_cosine(similarity, x, y, weight);
    if (value <= selection->bars[x])
        return;
    value *= agreement(similarity, x, y);
    if (value <= selection->bars[x])
        return;
    Match *heap = selection->heaps + x * selection->places;
    matches_replace_root(heap, selection->places, (Match){value, weight, (uint32_t)y});
    selection->bars[x] = heap[0].similarity;
}

static void offer_to_row(void *context, size_t x, const Edge *edges, size_t count)
{
    const Selection *selection = context;
    for (size_t i = 0; i < count; i++)
        offer(selection, x, edges[i].other, edge_weight(selection->similarity->graph, edges[i]));
}

static void offer_to_columns(void *context, size_t x, const Edge *edges, size_t count)
{
    const Selection *selection = context;
    for (size_t i = 0; i < count; i++)
        offer(selection, edges[i].other, x, edge_weight(selection->similarity->graph, edges[i]));
}

Match *most_similar(const Similarity *similarity, size_t wanted)
{
    size_t size = similarity->graph->size, places = wanted + TIE_ROOM;
    Selection selection = {similarity, places, allocate(size * places, sizeof(Match)),
                           allocate(size, sizeof(double))};
    graph_visit(similarity->graph, offer_to_row, offer_to_columns, &selection);
#pragma omp parallel for if (size * wanted > 100000)
    for (size_t x = 0; x < size; x++)
        settle(selection.heaps + x * places, wanted);
    free(selection.bars);
    return selection.heaps;
}

// The whole rows, not only the upper triangle, of the items that are in some set.
typedef struct {
    size_t *start;
    Edge *edges;
} WholeRows;

static WholeRows whole_rows(const Graph *graph, const ItemSets *sets)
{
    bool *is_member = allocate(graph->size, sizeof *is_member);
    for (size_t i = 0; i < sets->start[sets->count]; i++)
        is_member[sets->items[i]] = true;
    // Row x is counted at start[x + 2] and filled from start[x + 1], which so ends up as its end.
    WholeRows rows = {.start = allocate(graph->size + 2, sizeof(size_t))};
    for (size_t x = 0; x < graph->size; x++) {
        rows.start[x + 2] += is_member[x] ? graph->start[x + 1] - graph->start[x] : 0;
        for (size_t e = graph->start[x]; e < graph->start[x + 1]; e++)
            if (is_member[graph->edges[e].other])
                rows.start[graph->edges[e].other + 2]++;
    }
    for (size_t x = 0; x < graph->size; x++)
        rows.start[x + 2] += rows.start[x + 1];
    rows.edges = allocate(rows.start[graph->size + 1], sizeof *rows.edges);
    for (uint32_t x = 0; x < graph->size; x++) {
        for (size_t e = graph->start[x]; e < graph->start[x + 1]; e++) {
            Edge edge = graph->edges[e];
            if (is_member[x])
                rows.edges[rows.start[x + 1]++] = edge;
            if (is_member[edge.other])
                rows.edges[rows.start[edge.other + 1]++] = (Edge){x, edge.code};
        }
    }
    free(is_member);
    return rows;
}

// One over the popularity. A rare member says more about a set than a hit that is in every list.
static double rarity(const Similarity *similarity, size_t item)
{
    return similarity->discounts[item].sought * similarity->discounts[item].offered;
}

// `sums` has an entry for each item, and is all zeros before and after.
static void match_set(const Similarity *similarity, const WholeRows *rows, const uint32_t *members,
                      size_t count, Match *sums, uint32_t *met, Match *heap, size_t wanted)
{
    double total = 0;
    for (size_t i = 0; i < count; i++)
        total += rarity(similarity, members[i]);
    size_t met_count = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t x = members[i];
        double share = total > 0 ? rarity(similarity, x) / total : 0;
        for (size_t e = rows->start[x]; e < rows->start[x + 1]; e++) {
            uint32_t y = rows->edges[e].other;
            double weight = edge_weight(similarity->graph, rows->edges[e]);
            if (weight > 0 && sums[y].weight == 0)
                met[met_count++] = y;
            sums[y].weight += weight;
            sums[y].similarity +=
                shrunk_cosine(similarity, x, y, weight) * agreement(similarity, x, y) * share;
        }
    }
    for (size_t i = 0; i < count; i++)
        sums[members[i]].similarity = 0;
    for (size_t i = 0; i < met_count; i++) {
        Match match = {sums[met[i]].similarity, sums[met[i]].weight, met[i]};
        if (is_worse(heap[0], match))
            matches_replace_root(heap, wanted + TIE_ROOM, match);
        sums[met[i]] = (Match){0};
    }
    settle(heap, wanted);
}

Match *most_similar_to_sets(const Similarity *similarity, const ItemSets *sets, size_t wanted)
{
    size_t size = similarity->graph->size;
    WholeRows rows = whole_rows(similarity->graph, sets);
    Match *matches = allocate(sets->count * (wanted + TIE_ROOM), sizeof *matches);
#pragma omp parallel if (sets->count > 16)
    {
        Match *sums = allocate(size, sizeof *sums);
        uint32_t *met = allocate(size, sizeof *met);
#pragma omp for schedule(dynamic, 16)
        for (size_t set = 0; set < sets->count; set++)
            match_set(similarity, &rows, sets->items + sets->start[set],
                      sets->start[set + 1] - sets->start[set], sums, met,
                      matches + set * (wanted + TIE_ROOM), wanted);
        free(sums);
        free(met);
    }
    free(rows.start);
    free(rows.edges);
    return matches;
}
