// Stable radix sorting.
#pragma once

#include <stddef.h>
#include <stdint.h>
#include <string.h>

#define HIGH_HALF UINT64_C(0xffffffff00000000)

// Sorts records of `words` 64-bit words by the bits of their first word that are set in key_mask.
void sort_records(uint64_t *records, size_t count, size_t words, uint64_t key_mask);
// Sorts words and drops the repeats. Returns how many are left.
size_t sort_distinct(uint64_t *words, size_t count);

// A key that sorts as the number does, with NaN last.
static inline uint64_t sort_key(double value)
{
    uint64_t bits = 0;
    value += 0.0; // turns -0 into 0
    memcpy(&bits, &value, sizeof bits);
    return value != value ? UINT64_MAX : bits >> 63 ? ~bits : bits | UINT64_C(1) << 63;
}

// A new array of the indices i that put values[i * stride] in ascending order, NaN last.
uint32_t *sorted_order(const double *values, size_t count, size_t stride);
// The same from the highest down. Here too ties keep their order, and NaN is last.
uint32_t *descending_order(const double *values, size_t count, size_t stride);
