// The inner loop of every product with the positive PMI.
#pragma once

#include <stddef.h>

enum { LANES = 8 };

// Compilers keep an array of these in registers, which they do not for an array of floats.
typedef float Lanes __attribute__((vector_size(LANES * sizeof(float))));

static inline void add_scaled(Lanes *restrict sum, float factor, const Lanes *added, size_t count)
{
#pragma GCC unroll 8
    for (size_t k = 0; k < count; k++)
        sum[k] += factor * added[k];
}
