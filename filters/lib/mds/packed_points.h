// Weighted points in single precision, laid out for comparing one point with many.
#pragma once

#include "data/matrix.h"
#include "mds/kernel.h"

enum { MAX_DIMS = 100 };

// Each run of LANES points has a vector for each axis. The padding has weight 0.
typedef struct {
    size_t count, padded, axes;
    float *vectors;
    float *weights;
} PackedPoints;

PackedPoints pack_points(const Matrix *points, const double *weights);
void packed_free(PackedPoints *packed);
// Gives the points other coordinates, which come point by point.
void repack_points(PackedPoints *packed, const double *coordinates);

static inline size_t packed_index(const PackedPoints *packed, size_t point, size_t axis)
{
    return (point / LANES * packed->axes + axis) * LANES + point % LANES;
}

// In what follows, the packed points before `end`, a multiple of LANES, take part.

// Fills LANES rows of `end` distances, one row for each of the points from `first` on.
void distances_to_run(const PackedPoints *packed, size_t end, const Matrix *points, size_t first,
                      float *distances);

// The weighted sum of (distance from the point - target distance)², and half its gradient. Unless
// `pulls` is NULL, the pull that a point of this weight has on the others is added to it, in the
// layout of map->vectors.
double point_stress(const PackedPoints *map, size_t end, const float *targets, const double *point,
                    double *half_gradient, float weight, float *pulls);
