// The highest of some values, without sorting the rest.
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct {
    double value;
    size_t index;
} Ranked;

// Fills `best` with up to `wanted` of values[order[i] * stride], highest first, and returns how
// many. Ties keep their place in `order`, for which NULL is 0, 1, 2 ... NAN is passed over.
size_t highest_values(const double *values, size_t stride, const uint32_t *order, size_t count,
                      size_t wanted, Ranked *best);
