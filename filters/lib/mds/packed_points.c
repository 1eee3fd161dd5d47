#include "mds/packed_points.h"

#include "base/memory.h"

#include <math.h>
#include <stdbool.h>
#include <stdlib.h>

PackedPoints pack_points(const Matrix *points, const double *weights)
{
    PackedPoints packed = {points->rows, round_up(points->rows, LANES), .axes = points->columns};
    packed.vectors = allocate_aligned(packed.padded * packed.axes, sizeof *packed.vectors);
    packed.weights = allocate_aligned(packed.padded, sizeof *packed.weights);
    for (size_t point = 0; point < packed.count; point++)
        packed.weights[point] = (float)weights[point];
    repack_points(&packed, points->values);
    return packed;
}

void packed_free(PackedPoints *packed)
{
    free(packed->vectors);
    free(packed->weights);
}

void repack_points(PackedPoints *packed, const double *coordinates)
{
    for (size_t point = 0; point < packed->count; point++)
        for (size_t axis = 0; axis < packed->axes; axis++)
            packed->vectors[packed_index(packed, point, axis)] = (float)*coordinates++;
}

INLINED void take_roots(float *values)
{
#pragma omp simd
    for (size_t lane = 0; lane < LANES; lane++)
        values[lane] = sqrtf(values[lane]);
}

INLINED double add_lanes(const Lanes *lanes)
{
    double sum = 0;
    for (size_t lane = 0; lane < LANES; lane++)
        sum += (*lanes)[lane];
    return sum;
}

// The LANES points come axis by axis. Taking them together reads the packed points once for all of
// them.
KERNEL static void measure(const PackedPoints *packed, size_t end, const float *points,
                           float *distances)
{
    for (size_t start = 0; start < end; start += LANES) {
        const float *vectors = packed->vectors + start * packed->axes;
        Lanes squares[LANES];
#pragma GCC unroll 8
        for (size_t i = 0; i < LANES; i++)
            squares[i] = (Lanes){0};
        for (size_t axis = 0; axis < packed->axes; axis++) {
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

void distances_to_run(const PackedPoints *packed, size_t end, const Matrix *points, size_t first,
                      float *distances)
{
    float *run = allocate(LANES * packed->axes, sizeof *run);
    for (size_t i = 0; i < MIN(LANES, points->rows - first); i++)
        for (size_t axis = 0; axis < packed->axes; axis++)
            run[axis * LANES + i] = (float)matrix_row(points, first + i)[axis];
    measure(packed, end, run, distances);
    free(run);
}

typedef struct {
    const PackedPoints *map;
    size_t end;
    const float *targets;
    const double *point;
    double *half_gradient;
    float weight;
    float *pulls;
} Comparison;

INLINED double compare_in(size_t dims, bool is_pulling, Comparison c)
{
    const float *vectors = c.map->vectors, *weights = c.map->weights;
    float point[MAX_DIMS];
    Lanes gradient[MAX_DIMS], gaps[MAX_DIMS], stress = {0};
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
        Lanes error = LANES_AT(distances) - LANES_AT(c.targets + start);
        Lanes weighted = error * LANES_AT(weights + start);
        Lanes tension = weighted / LANES_AT(distances);
        stress += weighted * error;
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
    return add_lanes(&stress);
}

// With a constant for the usual number of axes, everything stays in registers.
KERNEL static double compare(Comparison c)
{
    if (c.map->axes == 2)
        return c.pulls ? compare_in(2, true, c) : compare_in(2, false, c);
    return compare_in(c.map->axes, c.pulls != NULL, c);
}

double point_stress(const PackedPoints *map, size_t end, const float *targets, const double *point,
                    double *half_gradient, float weight, float *pulls)
{
    return compare((Comparison){map, end, targets, point, half_gradient, weight, pulls});
}
