// Seeded random numbers (SplitMix64): the same on every machine.
#pragma once

#include "base/text.h"

#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint64_t state;
} Random;

// Scrambles a value so that each bit of the result depends on all of its bits.
static inline uint64_t mix_bits(uint64_t value)
{
    value = (value ^ (value >> 30)) * 0xbf58476d1ce4e5b9U;
    value = (value ^ (value >> 27)) * 0x94d049bb133111ebU;
    return value ^ (value >> 31);
}

static inline uint64_t hash_text(uint64_t seed, Text text)
{
    for (size_t i = 0; i < text.length; i++)
        seed = mix_bits(seed ^ (unsigned char)text.bytes[i]);
    return seed;
}

// Give each parallel task its own stream, so that its draws do not depend on the threads.
static inline Random random_stream(uint64_t seed, uint64_t stream)
{
    return (Random){mix_bits(mix_bits(seed + 1) + stream)};
}

static inline uint64_t random_bits(Random *random)
{
    return mix_bits(random->state += 0x9e3779b97f4a7c15U);
}

// From 0 to limit - 1.
static inline size_t random_below(Random *random, size_t limit)
{
    return (size_t)(((unsigned __int128)random_bits(random) * limit) >> 64);
}

// In [0, 1).
static inline double random_uniform(Random *random)
{
    return (double)(random_bits(random) >> 11) * 0x1p-53;
}

double random_normal(Random *random);
// For small means.
uint32_t random_poisson(Random *random, double mean);
// A new array of 0 to count - 1 in random order.
uint32_t *random_permutation(Random *random, size_t count);
