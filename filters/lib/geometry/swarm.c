#include "geometry/swarm.h"

#include "base/memory.h"

#include <math.h>
#include <stdbool.h>
#include <stdlib.h>

Swarm swarm_new(const Matrix *points, const double *weights)
{
    Swarm swarm = {points->rows, round_up(points->rows, LANES), .axes = points->columns};
    swarm.vectors = allocate_aligned(swarm.padded * swarm.axes, sizeof *swarm.vectors);
    swarm.weights = allocate_aligned(swarm.padded, sizeof *swarm.weights);
    for (size_t point = 0; point < swarm.count; point++)
        swarm.weights[point] = (float)weights[point];
    swarm_move(&swarm, points->values);
    return swarm;
}

void swarm_free(Swarm *swarm)
{
    free(swarm->vectors);
    free(swarm->weights);
}

void swarm_move(Swarm *swarm, const double *coordinates)
{
    for (size_t point = 0; point < swarm->count; point++)
        for (size_t axis = 0; axis < swarm->axes; axis++)
            swarm->vectors[swarm_index(swarm, point, axis)] = (float)*coordinates++;
}

KERNEL_PART void take_roots(float *values)
{
#pragma omp simd
    for (size_t lane = 0; lane < LANES; lane++)
        values[lane] = sqrtf(values[lane]);
}

KERNEL_PART double add_lanes(const Lanes *lanes)
{
    double sum = 0;
    for (size_t lane = 0; lane < LANES; lane++)
        sum += (*lanes)[lane];
    return sum;
}

// The LANES points come axis by axis. Taking them together reads the swarm once for all of them.
KERNEL static void measure(const Swarm *swarm, size_t end, const float *points, float *distances)
{
    for (size_t start = 0; start < end; start += LANES) {
        const float *vectors = swarm->vectors + start * swarm->axes;
        Lanes squares[LANES];
#pragma GCC unroll 8
        for (size_t i = 0; i < LANES; i++)
            squares[i] = (Lanes){0};
        for (size_t axis = 0; axis < swarm->axes; axis++) {
#pragma GCC unroll 8
            for (size_t i = 0; i < LANES; i++) {
                Lanes gap = points[axis * LANES + i] - LANES_AT(vectors + axis * LANES);
                squares[i] += gap * gap;
            }
        }
#pragma GCC unroll 8
        for (size_t i = 0; i < LANES; i++) {
            LANES_AT(distances + i * end + start) = squares[i];
            take_roots(distances + i * end + start);
        }
    }
}

void distances_to_run(const Swarm *swarm, size_t end, const Matrix *points, size_t first,
                      float *distances)
{
    float *run = allocate(LANES * swarm->axes, sizeof *run);
    for (size_t i = 0; i < MIN(LANES, points->rows - first); i++)
        for (size_t axis = 0; axis < swarm->axes; axis++)
            run[axis * LANES + i] = (float)matrix_row(points, first + i)[axis];
    measure(swarm, end, run, distances);
    free(run);
}

typedef struct {
    const Swarm *map;
    size_t end;
    const float *due;
    const double *point;
    double *half_gradient;
    float weight;
    float *pulls;
} Comparison;

KERNEL_PART double compare_in(size_t dims, bool is_pulling, Comparison c)
{
    const float *vectors = c.map->vectors, *weights = c.map->weights;
    float point[MAX_DIMS];
    Lanes gradient[MAX_DIMS], gaps[MAX_DIMS], misfit = {0};
#pragma GCC unroll 2
    for (size_t axis = 0; axis < dims; axis++) {
        point[axis] = (float)c.point[axis];
        gradient[axis] = (Lanes){0};
    }
    for (size_t start = 0; start < c.end; start += LANES) {
        Lanes square = (Lanes){0} + 1e-30F; // so that nothing is divided by 0
#pragma GCC unroll 2
        for (size_t axis = 0; axis < dims; axis++) {
            gaps[axis] = point[axis] - LANES_AT(vectors + start * dims + axis * LANES);
            square += gaps[axis] * gaps[axis];
        }
        float distances[LANES];
        LANES_AT(distances) = square;
        take_roots(distances);
        Lanes error = LANES_AT(distances) - LANES_AT(c.due + start);
        Lanes weighted = error * LANES_AT(weights + start);
        Lanes tension = weighted / LANES_AT(distances);
        misfit += weighted * error;
#pragma GCC unroll 2
        for (size_t axis = 0; axis < dims; axis++) {
            Lanes force = tension * gaps[axis];
            gradient[axis] += force;
            if (is_pulling)
                LANES_AT(c.pulls + start * dims + axis * LANES) += c.weight * force;
        }
    }
#pragma GCC unroll 2
    for (size_t axis = 0; axis < dims; axis++)
        c.half_gradient[axis] = add_lanes(&gradient[axis]);
    return add_lanes(&misfit);
}

// With a constant for the usual number of axes, everything stays in registers.
KERNEL static double compare(Comparison c)
{
    if (c.map->axes == 2)
        return c.pulls ? compare_in(2, true, c) : compare_in(2, false, c);
    return compare_in(c.map->axes, c.pulls != NULL, c);
}

double misfit_of(const Swarm *map, size_t end, const float *due, const double *point,
                 double *half_gradient, float weight, float *pulls)
{
    return compare((Comparison){map, end, due, point, half_gradient, weight, pulls});
}
