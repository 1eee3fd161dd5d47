// Weighted points in single precision, laid out for comparing one point with many.
#pragma once

#include "data/matrix.h"
#include "geometry/kernel.h"

enum { MAX_DIMS = 100 };

// Each run of LANES points has a vector for each axis. The padding has weight 0.
typedef struct {
    size_t count, padded, axes;
    float *vectors;
    float *weights;
} Swarm;

Swarm swarm_new(const Matrix *points, const double *weights);
void swarm_free(Swarm *swarm);
// Gives the points other coordinates, which come point by point.
void swarm_move(Swarm *swarm, const double *coordinates);

static inline size_t swarm_index(const Swarm *swarm, size_t point, size_t axis)
{
    return (point / LANES * swarm->axes + axis) * LANES + point % LANES;
}

// In what follows, the swarm's points before `end`, a multiple of LANES, take part.

// Fills LANES rows of `end` distances, one row for each of the points from `first` on.
void distances_to_run(const Swarm *swarm, size_t end, const Matrix *points, size_t first,
                      float *distances);

// The weighted sum of (distance from the point - due distance)², and half its gradient. Unless
// `pulls` is NULL, the pull that a point of this weight has on the others is added to it, in the
// layout of map->vectors.
double misfit_of(const Swarm *map, size_t end, const float *due, const double *point,
                 double *half_gradient, float weight, float *pulls);
