// In an epoch each point takes one step, pulled by all its links and pushed by some random points,
// as they stood when the epoch began. No point waits for another, so they move in blocks, a point
// to a vector lane, and the result does not depend on which thread moves which block.
#include "learned/umap/layout.h"

#include "base/memory.h"
#include "base/messages.h"
#include "base/random.h"
#include "base/sort.h"
#include "mds/kernel.h"
#include "mds/rows.h"

#include <stdlib.h>

enum { BLOCK = 32, BLOCKS_PER_TASK = 8, NEGATIVE_SAMPLES = 24 };

static const float STRONGEST_FORCE = 4;

// 2^(exponent * log2(base)), with the whole octaves taken from and put into a float's exponent bits
// and polynomials for the rest. Good to about four digits, finer than the noise of the descent.
INLINED float rough_power(float base, float exponent)
{
    float m = float_of((bits_of(base) & 0x7fffffU) | 0x3f800000U) - 1;
    float octave = (float)((int32_t)(bits_of(base) >> 23) - 127);
    float logarithm =
        octave + m * (1.4380676F + m * (-0.6746666F + m * (0.3179700F + m * -0.0813710F)));
    float biased = exponent * logarithm + 127;
    int32_t whole = (int32_t)biased;
    float f = biased - (float)whole;
    float power_of_f = 1 + f * (0.6954300F + f * (0.2269401F + f * 0.0776299F));
    return float_of((uint32_t)whole << 23) * power_of_f;
}

// A place or a force for each member of a block.
typedef struct {
    float x[BLOCK], y[BLOCK];
} Vectors;

// One link of each member (sliced ELLPACK). Members that have run out of links have strength 0.
typedef struct {
    uint32_t others[BLOCK];
    float strengths[BLOCK];
} Slice;

// The first BLOCK places follow again after the last, so that any run can be read in one piece.
typedef struct {
    float *x, *y;
} Places;

typedef struct {
    size_t count, blocks;
    size_t *start; // of each block's slices
    Slice *slices;
    float *degrees;
    float a, b;
    Places now, next;
    float rate;      // of this epoch
    float repulsion; // the weight of all random points together, against 2 for all links
} Layout;

INLINED void attract(const Layout *layout, const Vectors *own, const Slice *slice, Vectors *pull)
{
    Vectors other;
    for (size_t i = 0; i < BLOCK; i++) {
        other.x[i] = layout->now.x[slice->others[i]];
        other.y[i] = layout->now.y[slice->others[i]];
    }
    float a = layout->a, b = layout->b;
    for (size_t i = 0; i < BLOCK; i++) {
        float dx = other.x[i] - own->x[i], dy = other.y[i] - own->y[i];
        float square = dx * dx + dy * dy + 1e-12F, power = a * rough_power(square, b);
        float force = slice->strengths[i] * 2 * b * power / (square * (1 + power));
        pull->x[i] += force * dx;
        pull->y[i] += force * dy;
    }
}

INLINED void repel(const Layout *layout, const Vectors *own, size_t run, Vectors *push)
{
    const float *x = layout->now.x + run, *y = layout->now.y + run;
    float a = layout->a, b = layout->b;
    for (size_t i = 0; i < BLOCK; i++) {
        float dx = own->x[i] - x[i], dy = own->y[i] - y[i];
        float square = dx * dx + dy * dy + 1e-12F;
        float force = 2 * b / ((0.001F + square) * (1 + a * rough_power(square, b)));
        push->x[i] += clamped(force * dx, -STRONGEST_FORCE, STRONGEST_FORCE);
        push->y[i] += clamped(force * dy, -STRONGEST_FORCE, STRONGEST_FORCE);
    }
}

KERNEL static void move_block(const Layout *layout, size_t block, Random random)
{
    size_t first = block * BLOCK;
    Vectors own, pull = {0}, push = {0};
    memcpy(own.x, layout->now.x + first, sizeof own.x);
    memcpy(own.y, layout->now.y + first, sizeof own.y);
    for (size_t slice = layout->start[block]; slice < layout->start[block + 1]; slice++)
        attract(layout, &own, &layout->slices[slice], &pull);
    for (size_t sample = 0; sample < NEGATIVE_SAMPLES; sample++) {
        // A run from a random place on gives each member a random point other than itself.
        size_t run = first + 1 + random_below(&random, layout->count - 1);
        repel(layout, &own, run < layout->count ? run : run - layout->count, &push);
    }
    // The step is the mean force for each unit of link strength, so that hubs do not overshoot.
    float rate = layout->rate, push_share = layout->repulsion / NEGATIVE_SAMPLES;
    for (size_t i = 0; i < BLOCK; i++) {
        float pull_share = 2 / layout->degrees[first + i];
        own.x[i] += rate * (pull_share * pull.x[i] + push_share * push.x[i]);
        own.y[i] += rate * (pull_share * pull.y[i] + push_share * push.y[i]);
    }
    memcpy(layout->next.x + first, own.x, sizeof own.x);
    memcpy(layout->next.y + first, own.y, sizeof own.y);
}

// Makes the next places the current ones.
static void advance(Layout *layout)
{
    Places now = layout->next;
    layout->next = layout->now;
    layout->now = now;
    for (size_t i = 0; i < BLOCK; i++) {
        now.x[layout->count + i] = now.x[i];
        now.y[layout->count + i] = now.y[i];
    }
}

static void run_epoch(Layout *layout, Annealing annealing, size_t epoch)
{
    float done = (float)epoch / (float)annealing.epochs;
    float rise = annealing.last_repulsion - annealing.first_repulsion;
    layout->rate = annealing.rate * (1 - done);
    layout->repulsion = annealing.first_repulsion + rise * done;
    for (size_t first = 0; first < layout->blocks; first += BLOCKS_PER_TASK) {
#pragma omp task
        for (size_t block = first; block < MIN(first + BLOCKS_PER_TASK, layout->blocks); block++)
            move_block(layout, block,
                       random_stream(annealing.seed, (epoch + 1) * layout->blocks + block));
    }
#pragma omp taskwait
    advance(layout);
}

static size_t link_count(const FuzzyGraph *graph, size_t point)
{
    return graph->start[point + 1] - graph->start[point];
}

// A new array of the points by their number of links, so that few lanes of a slice are idle.
static uint32_t *block_order(const FuzzyGraph *graph)
{
    double *counts = allocate(graph->size, sizeof *counts);
    for (size_t point = 0; point < graph->size; point++)
        counts[point] = (double)link_count(graph, point);
    uint32_t *order = sorted_order(counts, graph->size, 1);
    free(counts);
    return order;
}

static Places places_new(size_t count)
{
    float *both = allocate_aligned(2 * (count + BLOCK), sizeof *both);
    return (Places){both, both + count + BLOCK};
}

// Renumbers the points in this order.
static Layout layout_new(const FuzzyGraph *graph, const uint32_t *order, Annealing annealing)
{
    Curve curve = annealing.curve;
    size_t count = graph->size, padded = round_up(count, BLOCK);
    Layout layout = {count, padded / BLOCK, .a = (float)curve.a, .b = (float)curve.b};
    layout.now = places_new(padded);
    layout.next = places_new(padded);
    layout.start = allocate(layout.blocks + 1, sizeof *layout.start);
    for (size_t i = 0; i < count; i++)
        layout.start[i / BLOCK + 1] = layout.start[i / BLOCK] + link_count(graph, order[i]);

    layout.slices = allocate_aligned(layout.start[layout.blocks], sizeof *layout.slices);
    layout.degrees = allocate(padded, sizeof *layout.degrees);
    uint32_t *number = inverse_order(order, count);
    for (size_t i = 0; i < count; i++) {
        Slice *slice = layout.slices + layout.start[i / BLOCK];
        for (size_t k = graph->start[order[i]]; k < graph->start[order[i] + 1]; k++, slice++) {
            Link link = graph->links[k];
            float pull =
                link.own_strength + annealing.backlink_share * (link.strength - link.own_strength);
            slice->others[i % BLOCK] = number[link.other];
            slice->strengths[i % BLOCK] = pull;
            layout.degrees[i] += pull;
        }
    }
    for (size_t i = 0; i < padded; i++)
        if (layout.degrees[i] == 0)
            layout.degrees[i] = 1;
    free(number);
    return layout;
}

void optimise_layout(const FuzzyGraph *graph, Annealing annealing, Matrix *map)
{
    uint32_t *order = block_order(graph);
    Layout layout = layout_new(graph, order, annealing);
    for (size_t i = 0; i < graph->size; i++) {
        layout.next.x[i] = (float)matrix_row(map, order[i])[0];
        layout.next.y[i] = (float)matrix_row(map, order[i])[1];
    }
    advance(&layout);

    WITH_HELPERS(layout.blocks > (size_t)2 * BLOCKS_PER_TASK)
    for (size_t epoch = 0; epoch < annealing.epochs; epoch++) {
        run_epoch(&layout, annealing, epoch);
        progress("laying out the map", epoch, annealing.epochs);
    }
    progress_clear();

    for (size_t i = 0; i < graph->size; i++) {
        matrix_row(map, order[i])[0] = layout.now.x[i];
        matrix_row(map, order[i])[1] = layout.now.y[i];
    }
    free(order);
    free(layout.start);
    free(layout.slices);
    free(layout.degrees);
    free(layout.now.x);
    free(layout.next.x);
}
