// Pairs of items with their counts, as records of words: `item1 << 32 | item2`, then the values.
#pragma once

#include "base/names.h"

typedef struct {
    enum { PAIR_GAPS, PAIR_COUNT, PAIR_WEIGHT } kind; // a weight's word holds the bits of a double
    size_t columns;                                   // of values
} PairShape;

typedef void PairSink(void *context, const uint64_t *records, size_t count);

// The smaller item goes first.
static inline uint64_t pair_key(uint64_t x, uint64_t y)
{
    return x < y ? x << 32 | y : y << 32 | x;
}

static inline uint64_t weight_word(double weight)
{
    uint64_t word = 0;
    memcpy(&word, &weight, sizeof word);
    return word;
}

static inline double word_weight(uint64_t word)
{
    double weight = 0;
    memcpy(&weight, &word, sizeof weight);
    return weight;
}

// Adds up sorted records of the same pair, and returns how many are left.
size_t merge_pairs(uint64_t *records, size_t count, PairShape shape);
