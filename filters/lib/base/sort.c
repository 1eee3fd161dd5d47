#include "base/sort.h"

#include "base/memory.h"
#include "base/threads.h"

#include <stdbool.h>
#include <stdlib.h>

// Records are dealt into buckets by their highest digit that varies, then each bucket likewise.
// Buckets soon fit the cache, and 64-bit keys take no more passes than their number needs.
enum { MOST_DIGIT_BITS = 11, FEW_RECORDS = 24, PARALLEL_RECORDS = 1 << 16 };

typedef struct {
    size_t words;
    uint64_t key_mask;
} Shape;

static inline void copy_record(uint64_t *to, const uint64_t *from, size_t words)
{
    to[0] = from[0];
    if (words == 2)
        to[1] = from[1];
    else if (words > 2)
        memcpy(to + 1, from + 1, (words - 1) * sizeof *to);
}

static void insert_sorted(uint64_t *to, const uint64_t *from, size_t count, Shape shape)
{
    size_t words = shape.words;
    for (size_t i = 0; i < count; i++) {
        uint64_t key = from[i * words] & shape.key_mask, *place = to + i * words;
        for (; place > to && (*(place - words) & shape.key_mask) > key; place -= words)
            copy_record(place, place - words, words);
        copy_record(place, from + i * words, words);
    }
}

// The bits in which keys differ, or none if the keys are in order.
static uint64_t unsorted_bits(const uint64_t *records, size_t count, Shape shape)
{
    uint64_t varying = 0, previous = records[0] & shape.key_mask;
    bool descends = false;
    for (size_t i = 1; i < count; i++) {
        uint64_t key = records[i * shape.words] & shape.key_mask;
        varying |= key ^ previous;
        descends |= key < previous;
        previous = key;
    }
    return descends ? varying : 0;
}

// Leaves in ends[] where each bucket ends, and returns the number of buckets.
static size_t deal(uint64_t *to, const uint64_t *from, size_t count, Shape shape, uint64_t varying,
                   size_t *ends)
{
    int top = 64 - __builtin_clzll(varying), wanted = 64 - __builtin_clzll(count);
    int bits = MIN(MIN(wanted, top - __builtin_ctzll(varying)), MOST_DIGIT_BITS);
    int shift = top - bits;
    size_t buckets = (size_t)1 << bits, words = shape.words;
    uint64_t digit = (shape.key_mask >> shift) & (buckets - 1);

    memset(ends, 0, buckets * sizeof *ends);
    for (size_t i = 0; i < count; i++)
        ends[(from[i * words] >> shift) & digit]++;
    for (size_t bucket = 0, start = 0; bucket < buckets; bucket++) {
        size_t size = ends[bucket];
        ends[bucket] = start;
        start += size;
    }
    for (size_t i = 0; i < count; i++)
        copy_record(to + ends[(from[i * words] >> shift) & digit]++ * words, from + i * words,
                    words);
    return buckets;
}

// Short keys are sorted sooner from their lowest digit up, which has no branch to mispredict.
static void sort_short_keys(uint64_t *words, uint64_t *spare, size_t count, uint64_t varying)
{
    int lowest = __builtin_ctzll(varying), bits = (64 - __builtin_clzll(varying) - lowest + 1) / 2;
    uint64_t digit = (UINT64_C(1) << bits) - 1;
    uint64_t low_digit = varying >> lowest & digit, high_digit = varying >> lowest >> bits;
    uint32_t low[1 << MOST_DIGIT_BITS], high[1 << MOST_DIGIT_BITS], low_total = 0, high_total = 0;
    memset(low, 0, (digit + 1) * sizeof *low);
    memset(high, 0, (digit + 1) * sizeof *high);
    for (size_t i = 0; i < count; i++) {
        low[words[i] >> lowest & low_digit]++;
        high[words[i] >> lowest >> bits & high_digit]++;
    }
    for (size_t bucket = 0; bucket <= digit; bucket++) {
        low_total += low[bucket];
        high_total += high[bucket];
        low[bucket] = low_total;
        high[bucket] = high_total;
    }
    for (size_t i = count; i-- > 0;)
        spare[--low[words[i] >> lowest & low_digit]] = words[i];
    for (size_t i = count; i-- > 0;)
        words[--high[spare[i] >> lowest >> bits & high_digit]] = spare[i];
}

// Sorts `from` into `to`, and spoils `from`.
static void sort_into(uint64_t *to, uint64_t *from, size_t count, Shape shape);

static void sort_in_place(uint64_t *records, uint64_t *spare, size_t count, Shape shape)
{
    size_t ends[1 << MOST_DIGIT_BITS];
    uint64_t varying = unsorted_bits(records, count, shape);
    if (!varying)
        return;
    int key_bits = 64 - __builtin_clzll(varying) - __builtin_ctzll(varying);
    if (shape.words == 1 && key_bits <= 2 * MOST_DIGIT_BITS && count < PARALLEL_RECORDS &&
        count > (size_t)1 << (key_bits - 1) / 2) {
        sort_short_keys(records, spare, count, varying);
        return;
    }
    size_t buckets = deal(spare, records, count, shape, varying, ends);
    // Neighbouring small buckets are finished together.
    for (size_t bucket = 0, done = 0; bucket < buckets; bucket++) {
        size_t start = bucket ? ends[bucket - 1] : 0, size = ends[bucket] - start;
        if (size <= FEW_RECORDS && bucket + 1 < buckets)
            continue;
        insert_sorted(records + done * shape.words, spare + done * shape.words, start - done,
                      shape);
        uint64_t *to = records + start * shape.words, *from = spare + start * shape.words;
        if (count >= PARALLEL_RECORDS) {
#pragma omp task
            sort_into(to, from, size, shape);
        } else {
            sort_into(to, from, size, shape);
        }
        done = ends[bucket];
    }
}

static void sort_into(uint64_t *to, uint64_t *from, size_t count, Shape shape)
{
    if (count <= FEW_RECORDS) {
        insert_sorted(to, from, count, shape);
        return;
    }
    memcpy(to, from, count * shape.words * sizeof *to);
    sort_in_place(to, from, count, shape);
}

void sort_records(uint64_t *records, size_t count, size_t words, uint64_t key_mask)
{
    Shape shape = {words, key_mask};
    if (count < 2)
        return;
    uint64_t *spare = reallocate(NULL, count * words, sizeof *spare);
    if (count < PARALLEL_RECORDS) {
        sort_in_place(records, spare, count, shape);
    } else {
#pragma omp parallel
#pragma omp single
        sort_in_place(records, spare, count, shape);
    }
    free(spare);
}

size_t sort_distinct(uint64_t *words, size_t count)
{
    sort_records(words, count, 1, UINT64_MAX);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++)
        if (kept == 0 || words[i] != words[kept - 1])
            words[kept++] = words[i];
    return kept;
}

static uint32_t *signed_order(const double *values, size_t count, size_t stride, double sign)
{
    uint64_t *records = allocate(count, 2 * sizeof *records);
    for (size_t i = 0; i < count; i++) {
        records[2 * i] = sort_key(sign * values[i * stride]);
        records[2 * i + 1] = i;
    }
    sort_records(records, count, 2, UINT64_MAX);
    uint32_t *order = allocate(count, sizeof *order);
    for (size_t i = 0; i < count; i++)
        order[i] = (uint32_t)records[2 * i + 1];
    free(records);
    return order;
}

uint32_t *sorted_order(const double *values, size_t count, size_t stride)
{
    return signed_order(values, count, stride, 1);
}

uint32_t *descending_order(const double *values, size_t count, size_t stride)
{
    return signed_order(values, count, stride, -1);
}
