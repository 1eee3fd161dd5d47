#include "learned/suggest/adjacency.h"

#include "base/memory.h"
#include "base/random.h"
#include "base/sort.h"
#include "base/threads.h"
#include "learned/pairs/weighing.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

enum { AHEAD = 8 }; // how many cells ahead the rows of a dense matrix are fetched

// Of the largest association. Weaker ones are raised to this, so that no product underflows.
static const double WEAKEST = 1e-9;
// Flattening the columns' totals keeps rare items from dominating (Levy, Goldberg, Dagan 2015).
// Their power is 0.75; a lower one is steadier on small catalogues.
static const float FLATTENING = 0.6F;
// Pairs a little rarer than expected still say more than those that never occur.
static const float LIFT_SHIFT = 2;

typedef struct {
    const Graph *graph;
    Adjacency *adjacency;
    double scale;
    size_t *next; // the place of each row's next cell
} Builder;

static inline void add_cell(const Builder *builder, size_t row, size_t column, Edge edge)
{
    size_t cell = builder->next[row]++;
    double association = edge_weight(builder->graph, edge) * builder->scale;
    builder->adjacency->other[cell] = (uint32_t)column;
    builder->adjacency->association[cell] = (float)MAX(association, WEAKEST);
}

static void copy_own(void *builder, size_t x, const Edge *edges, size_t count)
{
    for (size_t e = 0; e < count; e++)
        add_cell(builder, x, edges[e].other, edges[e]);
}

static void copy_to_others(void *builder, size_t x, const Edge *edges, size_t count)
{
    for (size_t e = 0; e < count; e++)
        add_cell(builder, edges[e].other, x, edges[e]);
}

static bool is_worth_threads(const Adjacency *adjacency)
{
    return adjacency->start[adjacency->size] > 50000;
}

static void measure_rows(Adjacency *adjacency)
{
#pragma omp parallel for schedule(dynamic, 64) if (is_worth_threads(adjacency))
    for (size_t x = 0; x < adjacency->size; x++) {
        double total = 0, squares = 0;
        for (size_t cell = adjacency->start[x]; cell < adjacency->start[x + 1]; cell++) {
            float association = adjacency->association[cell];
            total += association;
            squares += association * association;
        }
        adjacency->total[x] = (float)MAX(total, WEAKEST);
        adjacency->length[x] = (float)MAX(sqrt(squares), WEAKEST);
    }
    for (size_t x = 0; x < adjacency->size; x++)
        adjacency->grand_total += adjacency->total[x];
}

Adjacency adjacency_of(const Graph *graph)
{
    size_t size = graph->size, cells = 2 * graph->start[size];
    size_t *next = allocate(size, sizeof *next); // at first, each row's pairs with earlier items
    double largest = DBL_MIN, smallest = INFINITY;
    for (size_t e = 0; e < cells / 2; e++) {
        next[graph->edges[e].other]++;
        largest = MAX(largest, edge_weight(graph, graph->edges[e]));
        smallest = MIN(smallest, edge_weight(graph, graph->edges[e]));
    }
    Adjacency adjacency = {
        .size = size,
        .start = allocate(size + 1, sizeof(size_t)),
        .other = allocate(cells, sizeof(uint32_t)),
        .association = allocate(cells, sizeof(float)),
        .weight = allocate(cells, sizeof(float)),
        .unit = largest / graph->scale,
        .total = allocate(size, sizeof(float)),
        .length = allocate(size, sizeof(float)),
        .smallest = (float)MAX(smallest * (1 / largest), WEAKEST),
    };
    for (size_t x = 0; x < size; x++) {
        adjacency.start[x + 1] =
            adjacency.start[x] + next[x] + graph->start[x + 1] - graph->start[x];
        next[x] = adjacency.start[x];
    }
    graph_visit(graph, copy_own, copy_to_others, &(Builder){graph, &adjacency, 1 / largest, next});
    free(next);
    measure_rows(&adjacency);
    return adjacency;
}

// Cells with the same value and a column of the same degree look alike, whatever their names.
static uint32_t fingerprint(const Adjacency *adjacency, size_t x)
{
    uint64_t sum = 0;
    for (size_t cell = adjacency->start[x]; cell < adjacency->start[x + 1]; cell++) {
        const size_t *start = adjacency->start + adjacency->other[cell];
        uint32_t bits = 0;
        memcpy(&bits, adjacency->association + cell, sizeof bits);
        // The last bits may be rounding error.
        sum += mix_bits((start[1] - start[0]) << 32 | (bits + 128) >> 8);
    }
    return (uint32_t)sum;
}

uint32_t *adjacency_shuffled_items(const Adjacency *adjacency, const Labels *labels)
{
    double *keys = allocate(adjacency->size, sizeof *keys);
#pragma omp parallel for schedule(dynamic, 64) if (is_worth_threads(adjacency))
    for (size_t x = 0; x < adjacency->size; x++) {
        uint64_t own = 0; // tells apart items that have the same pairs
        for (size_t i = 0; i < labels_count(labels, x); i++)
            own += mix_bits(labels_of(labels, x)[i] + 1);
        keys[x] = fingerprint(adjacency, x) + ldexp((uint16_t)own, -16);
    }
    uint32_t *order = sorted_order(keys, adjacency->size, 1);
    free(keys);
    return order;
}

void adjacency_weigh_by_ppmi(Adjacency *adjacency)
{
    float *flattened = allocate(adjacency->size, sizeof *flattened);
    double flattened_total = 0;
    for (size_t x = 0; x < adjacency->size; x++)
        flattened_total += flattened[x] = powf(adjacency->total[x], FLATTENING);
#pragma omp parallel for schedule(dynamic, 64) if (is_worth_threads(adjacency))
    for (size_t x = 0; x < adjacency->size; x++) {
        for (size_t cell = adjacency->start[x]; cell < adjacency->start[x + 1]; cell++) {
            double lift = lift_of(adjacency->association[cell], adjacency->total[x],
                                  flattened[adjacency->other[cell]], flattened_total);
            adjacency->weight[cell] = logf(MAX(LIFT_SHIFT * (float)lift, 1));
        }
    }
    free(flattened);
}

void adjacency_weigh_by_excess(Adjacency *adjacency)
{
    const float *total = adjacency->total, *length = adjacency->length;
    float *weight = adjacency->weight, *scale = allocate(adjacency->size, sizeof *scale);
#pragma omp parallel if (is_worth_threads(adjacency))
    {
#pragma omp for schedule(dynamic, 64)
        for (size_t x = 0; x < adjacency->size; x++) {
            float share = (float)(total[x] / adjacency->grand_total);
            double squares = 0;
            for (size_t cell = adjacency->start[x]; cell < adjacency->start[x + 1]; cell++) {
                uint32_t y = adjacency->other[cell];
                float excess = adjacency->association[cell] - share * total[y];
                excess = (excess + fabsf(excess)) / 2; // or 0, without a branch to mispredict
                weight[cell] = excess * excess / (length[x] * length[y]);
                squares += weight[cell] * weight[cell];
            }
            scale[x] = (float)(1 / sqrt(sqrt(MAX(squares, WEAKEST * WEAKEST))));
        }
        // A second scaling of both ends keeps an item that is close to many from outvoting others.
#pragma omp for schedule(dynamic, 64)
        for (size_t x = 0; x < adjacency->size; x++)
            for (size_t cell = adjacency->start[x]; cell < adjacency->start[x + 1]; cell++)
                weight[cell] *= scale[x] * scale[adjacency->other[cell]];
    }
    free(scale);
}

float adjacency_row_length(const Adjacency *adjacency, size_t row)
{
    float squares = 0;
    for (size_t cell = adjacency->start[row]; cell < adjacency->start[row + 1]; cell++)
        squares += adjacency->weight[cell] * adjacency->weight[cell];
    return sqrtf(squares);
}

// Compilers keep an array of these in registers, which they do not for an array of floats.
typedef float Lanes __attribute__((vector_size(FLOAT_LANES * sizeof(float)), may_alias));
enum { MOST_VECTORS = 8, MOST_COLUMNS = MOST_VECTORS * FLOAT_LANES, STRETCH = 256 };

// The cells of part of a row whose weights are not 0, which in ratings are only about half.
typedef struct {
    size_t count;
    const float *row[STRETCH + AHEAD]; // of the dense matrix
    float weight[STRETCH];
} Terms;

INLINED void add_terms(const Terms *terms, size_t column, size_t vectors, float *product)
{
    Lanes sum[MOST_VECTORS], *out = (Lanes *)(product + column);
#pragma GCC unroll 8
    for (size_t v = 0; v < vectors; v++)
        sum[v] = out[v];
    for (size_t i = 0; i < terms->count; i++) {
        const Lanes *row = (const Lanes *)(terms->row[i] + column);
#pragma GCC unroll 8
        for (size_t v = 0; v < vectors; v++) {
            if (v % 2 == 0)
                __builtin_prefetch(terms->row[i + AHEAD] + column + v * FLOAT_LANES);
            sum[v] += terms->weight[i] * row[v];
        }
    }
#pragma GCC unroll 8
    for (size_t v = 0; v < vectors; v++)
        out[v] = sum[v];
}

VECTORISED static void multiply_row(const Adjacency *adjacency, size_t x, const Floats *dense,
                                    float *product)
{
    Terms terms;
    for (size_t cell = adjacency->start[x], end = adjacency->start[x + 1]; cell < end;) {
        size_t count = 0;
        for (size_t stop = MIN(cell + STRETCH, end); cell < stop; cell++) {
            // Always written, and kept only if the count moves on: there is no branch to
            // mispredict.
            terms.row[count] = floats_row(dense, adjacency->other[cell]);
            terms.weight[count] = adjacency->weight[cell];
            count += adjacency->weight[cell] > 0;
        }
        terms.count = count;
        for (size_t i = 0; i < AHEAD; i++) // something to prefetch past the last term
            terms.row[count + i] = dense->values;
        for (size_t column = 0; column < dense->stride; column += MOST_COLUMNS) {
            // A loop for each width, so that the sums stay in registers.
            size_t left = MIN((dense->stride - column) / FLOAT_LANES, MOST_VECTORS);
#pragma GCC unroll 8
            for (size_t vectors = 1; vectors <= MOST_VECTORS; vectors++)
                if (left == vectors)
                    add_terms(&terms, column, vectors, product);
        }
    }
}

Floats adjacency_times(const Adjacency *adjacency, const Floats *dense)
{
    Floats product = floats_new(dense->rows, dense->columns);
#pragma omp parallel for schedule(dynamic, 64) if (is_worth_threads(adjacency))
    for (size_t x = 0; x < adjacency->size; x++)
        multiply_row(adjacency, x, dense, floats_row(&product, x));
    return product;
}
