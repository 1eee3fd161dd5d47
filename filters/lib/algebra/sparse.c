#include "algebra/sparse.h"

#include "base/memory.h"
#include "base/threads.h"

#include <stdlib.h>

// Columns are multiplied a block at a time, whose part of one row fits the vector registers.
typedef double Lanes __attribute__((vector_size(32)));
enum { LANES = sizeof(Lanes) / sizeof(double), MOST_VECTORS = 8 };

typedef struct {
    const Graph *graph;
    size_t vectors; // in a row
    const Lanes *in;
    Lanes *out;
} Block;

typedef enum { GATHER, SCATTER } Direction;

INLINED void multiply_row(const Block *block, size_t x, const Edge *edges, size_t count,
                          Direction direction, size_t vectors)
{
    const Graph graph = *block->graph;
    const Lanes *in = block->in;
    Lanes *out = block->out, own[MOST_VECTORS];
#pragma GCC unroll 8
    for (size_t v = 0; v < vectors; v++)
        own[v] = (direction == GATHER ? out : in)[x * vectors + v];
    for (size_t i = 0; i < count; i++) {
        const Lanes *source = in + edges[i].other * vectors;
        Lanes *target = out + edges[i].other * vectors;
        double weight = edge_weight(&graph, edges[i]);
#pragma GCC unroll 8
        for (size_t v = 0; v < vectors; v++) {
            if (direction == GATHER)
                own[v] += weight * source[v];
            else
                target[v] += weight * own[v];
        }
    }
#pragma GCC unroll 8
    for (size_t v = 0; v < vectors; v++)
        if (direction == GATHER)
            out[x * vectors + v] = own[v];
}

// A loop for each width, so that the row stays in registers.
INLINED void multiply_any_row(const Block *block, size_t x, const Edge *edges, size_t count,
                              Direction direction)
{
#pragma GCC unroll 8
    for (size_t vectors = 1; vectors <= MOST_VECTORS; vectors++)
        if (block->vectors == vectors)
            multiply_row(block, x, edges, count, direction, vectors);
}

VECTORISED static void gather_row(void *block, size_t x, const Edge *edges, size_t count)
{
    multiply_any_row(block, x, edges, count, GATHER);
}

VECTORISED static void scatter_row(void *block, size_t x, const Edge *edges, size_t count)
{
    multiply_any_row(block, x, edges, count, SCATTER);
}

Matrix graph_times(const Graph *graph, const Matrix *dense)
{
    const size_t block_width = (size_t)MOST_VECTORS * LANES;
    Matrix product = matrix_like(dense);
    for (size_t first = 0; first < dense->columns; first += block_width) {
        size_t width = MIN(block_width, dense->columns - first);
        size_t vectors = (width + LANES - 1) / LANES;
        Lanes *in = allocate_aligned(graph->size * vectors, sizeof *in);
        Lanes *out = allocate_aligned(graph->size * vectors, sizeof *out);
        for (size_t x = 0; x < graph->size; x++)
            memcpy(in + x * vectors, matrix_row(dense, x) + first, width * sizeof(double));
        graph_visit(graph, gather_row, scatter_row, &(Block){graph, vectors, in, out});
        for (size_t x = 0; x < graph->size; x++)
            memcpy(matrix_row(&product, x) + first, out + x * vectors, width * sizeof(double));
        free(in);
        free(out);
    }
    return product;
}
