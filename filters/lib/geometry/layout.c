// In an epoch each point takes its steps one after another, against the others as they stood when
// the epoch began. No point waits for another, so they move in squads, a point to a vector lane,
// and the result does not depend on which thread moves which squad.
#include "geometry/layout.h"

#include "base/memory.h"
#include "base/messages.h"
#include "base/random.h"
#include "base/sort.h"
#include "geometry/kernel.h"
#include "geometry/rows.h"

#include <math.h>
#include <stdlib.h>

enum { SQUAD = 32, REPULSIONS = 5, PARALLEL_POINTS = 512 };

static const float LONGEST_STEP = 4;

// To about four digits, which is finer than the noise of the descent.
KERNEL_PART float rough_power(float base, float exponent)
{
    float m = float_of((bits_of(base) & 0x7fffffU) | 0x3f800000U) - 1;
    float octave = (float)((int32_t)(bits_of(base) >> 23) - 127);
    float logarithm =
        octave + m * (1.4380676F + m * (-0.6746666F + m * (0.3179700F + m * -0.0813710F)));
    float biased = exponent * logarithm + 127;
    int32_t whole = (int32_t)biased;
    float f = biased - (float)whole;
    return float_of((uint32_t)whole << 23) *
           (1 + f * (0.6954300F + f * (0.2269401F + f * 0.0776299F)));
}

typedef struct {
    float x[SQUAD], y[SQUAD];
} Places;

// One step of a squad: a partner for each member, and its learning rate, which is 0 if it rests.
typedef struct {
    Places partners;
    float rates[SQUAD];
} Step;

// A link is drawn each time that its phase, which grows by its pace in every epoch, wraps around.
typedef struct {
    uint32_t other;
    uint32_t pace;
} Spring;

typedef struct {
    size_t count, most_springs;
    size_t *start;
    Spring *springs;
    float a, b;
    // The first SQUAD places follow again after the last, so that any run can be read in one piece.
    float *x, *y, *next_x, *next_y;
} Layout;

KERNEL_PART void attract(Places *restrict own, const Step *restrict step, float a, float b)
{
    for (size_t i = 0; i < SQUAD; i++) {
        float dx = own->x[i] - step->partners.x[i], dy = own->y[i] - step->partners.y[i];
        float square = dx * dx + dy * dy + 1e-12F, power = a * rough_power(square, b);
        float force = -2 * b * power / (square * (1 + power));
        own->x[i] += step->rates[i] * clamped(force * dx, -LONGEST_STEP, LONGEST_STEP);
        own->y[i] += step->rates[i] * clamped(force * dy, -LONGEST_STEP, LONGEST_STEP);
    }
}

KERNEL_PART void repel(Places *restrict own, const float *x, const float *y, const float *rates,
                       float a, float b)
{
    for (size_t i = 0; i < SQUAD; i++) {
        float dx = own->x[i] - x[i], dy = own->y[i] - y[i];
        float square = dx * dx + dy * dy + 1e-12F;
        float force = 2 * b / ((0.001F + square) * (1 + a * rough_power(square, b)));
        own->x[i] += rates[i] * clamped(force * dx, -LONGEST_STEP, LONGEST_STEP);
        own->y[i] += rates[i] * clamped(force * dy, -LONGEST_STEP, LONGEST_STEP);
    }
}

// Notes the partners that each member meets in this epoch. Returns the most that any has.
KERNEL_PART size_t plan_steps(const Layout *layout, size_t first, uint32_t epoch, float rate,
                              Step *steps, uint32_t *due)
{
    size_t most = 0;
    for (size_t i = 0; i < MIN(SQUAD, layout->count - first); i++) {
        size_t count = 0;
        for (size_t k = layout->start[first + i]; k < layout->start[first + i + 1]; k++) {
            Spring spring = layout->springs[k];
            due[count] = spring.other;
            count += spring.pace * epoch + (uint32_t)k * 0x9e3779b9U < spring.pace;
        }
        for (; most < count; most++)
            memset(&steps[most], 0, sizeof *steps);
        for (size_t k = 0; k < count; k++) {
            steps[k].partners.x[i] = layout->x[due[k]];
            steps[k].partners.y[i] = layout->y[due[k]];
            steps[k].rates[i] = rate;
        }
    }
    return most;
}

KERNEL static void move_squad(const Layout *layout, size_t first, uint32_t epoch, float rate,
                              Random random, Step *steps, uint32_t *due)
{
    Places own;
    memcpy(own.x, layout->x + first, sizeof own.x);
    memcpy(own.y, layout->y + first, sizeof own.y);
    size_t count = plan_steps(layout, first, epoch, rate, steps, due);
    for (size_t k = 0; k < count; k++) {
        // A link pulls on a point both when the point draws it and when its partner does.
        attract(&own, &steps[k], layout->a, layout->b);
        for (size_t draw = 0; draw < REPULSIONS; draw++) {
            // A run from a random place on gives each member a random point other than itself.
            size_t run = (first + 1 + random_below(&random, layout->count - 1));
            run -= run >= layout->count ? layout->count : 0;
            repel(&own, layout->x + run, layout->y + run, steps[k].rates, layout->a, layout->b);
        }
        attract(&own, &steps[k], layout->a, layout->b);
    }
    memcpy(layout->next_x + first, own.x, sizeof own.x);
    memcpy(layout->next_y + first, own.y, sizeof own.y);
}

// Makes the next places the current ones.
static void advance(Layout *layout)
{
    float *x = layout->next_x, *y = layout->next_y;
    layout->next_x = layout->x;
    layout->next_y = layout->y;
    layout->x = x;
    layout->y = y;
    for (size_t i = 0; i < SQUAD; i++) {
        x[layout->count + i] = x[i];
        y[layout->count + i] = y[i];
    }
}

// Renumbers the points in this order.
static Layout layout_new(const FuzzyGraph *graph, const uint32_t *order, const Matrix *map)
{
    size_t count = graph->size;
    Layout layout = {count, .start = allocate(count + 1, sizeof(size_t)),
                     .springs = allocate(graph->start[count], sizeof(Spring))};
    float **lines[] = {&layout.x, &layout.y, &layout.next_x, &layout.next_y};
    for (size_t i = 0; i < LENGTH(lines); i++)
        *lines[i] = allocate_aligned(count + SQUAD, sizeof(float));
    uint32_t *number = inverse_order(order, count);
    for (size_t i = 0, end = 0; i < count; i++) {
        for (size_t k = graph->start[order[i]]; k < graph->start[order[i] + 1]; k++) {
            Link link = graph->links[k];
            double pace = MIN((double)link.strength, 1) * UINT32_MAX;
            layout.springs[end++] = (Spring){number[link.other], (uint32_t)pace};
        }
        layout.start[i + 1] = end;
        layout.most_springs = MAX(layout.most_springs, end - layout.start[i]);
        layout.next_x[i] = (float)matrix_row(map, order[i])[0];
        layout.next_y[i] = (float)matrix_row(map, order[i])[1];
    }
    free(number);
    advance(&layout);
    return layout;
}

static void run_epochs(Layout *layout, size_t epochs, uint64_t seed)
{
#pragma omp parallel if (layout->count >= PARALLEL_POINTS)
    {
        Step *steps = allocate_aligned(layout->most_springs, sizeof *steps);
        uint32_t *due = allocate(layout->most_springs, sizeof *due);
        for (uint32_t epoch = 0; epoch < epochs; epoch++) {
            float rate = 1 - (float)epoch / (float)epochs;
#pragma omp for schedule(dynamic, 4)
            for (size_t first = 0; first < layout->count; first += SQUAD) {
                Random random = random_stream(seed, (uint64_t)(epoch + 1) << 32 | first);
                move_squad(layout, first, epoch, rate, random, steps, due);
            }
#pragma omp single
            {
                advance(layout);
                progress("laying out the map", epoch, epochs);
            }
        }
        free(steps);
        free(due);
    }
    progress_clear();
}

void optimise_layout(const FuzzyGraph *graph, Curve curve, size_t epochs, uint64_t seed,
                     Matrix *map)
{
    // Points of like degree take about as many steps, so few lanes of a squad are idle.
    double *degrees = fuzzy_degrees(graph);
    uint32_t *order = sorted_order(degrees, graph->size, 1);
    Layout layout = layout_new(graph, order, map);
    layout.a = (float)curve.a;
    layout.b = (float)curve.b;
    run_epochs(&layout, epochs, seed);
    for (size_t i = 0; i < graph->size; i++) {
        matrix_row(map, order[i])[0] = layout.x[i];
        matrix_row(map, order[i])[1] = layout.y[i];
    }
    void *blocks[] = {degrees,  order,    layout.start,  layout.springs,
                      layout.x, layout.y, layout.next_x, layout.next_y};
    for (size_t i = 0; i < LENGTH(blocks); i++)
        free(blocks[i]);
}
