// Pairs are counted one item x at a time: an index leads to each place where x stands, and the
// later items around it are tallied in an array. So the pairs come out sorted, with no table of
// all of them.
#include "counting/cooccurrence.h"

#include "base/memory.h"
#include "base/messages.h"
#include "base/threads.h"

#include <stdlib.h>

enum { LOOK_AHEAD = 16, RECORDS_AT_ONCE = 256, PAIRS_PER_TASK = 1 << 14, USUAL_COLUMNS = 3 };

typedef struct {
    uint32_t count, last_tag;
} Tally;

// What one thread counts with.
typedef struct {
    Tally *tallies;          // for each item and column
    uint64_t *touched;       // a bit for each item that has a tally
    uint64_t *touched_words; // a bit for each word of those that is not 0
    bool *is_paired;
    uint64_t *records;
    size_t filled, pairs;
    PairSink *sink;
    void *context;
} Desk;

struct Counter {
    size_t items;
    PairShape shape;
    bool every;
    bool *is_seen;
    Desk **desks;

    Batch batch;
    uint32_t *start, *places; // item x stands at places[start[x]] up to places[start[x + 1] - 1]
    uint32_t *task_start;
};

Counter *counter_new(size_t items, PairShape shape, bool every)
{
    Counter *counter = allocate(1, sizeof *counter);
    *counter = (Counter){items,
                         shape,
                         every,
                         .is_seen = allocate(items, sizeof(bool)),
                         .desks = allocate(thread_count(), sizeof(Desk *)),
                         .start = allocate(items + 1, sizeof(uint32_t)),
                         .task_start = allocate(items + 1, sizeof(uint32_t))};
    return counter;
}

static void index_places(Counter *counter)
{
    enum { LEAST_PART = 1 << 18 };
    const uint64_t *entries = counter->batch.entries;
    size_t count = counter->batch.count, items = counter->items;
    size_t parts = MIN(thread_count(), count / LEAST_PART + 1);
    uint32_t *next = allocate(parts * items, sizeof *next), total = 0;
#pragma omp parallel for if (parts > 1)
    for (size_t part = 0; part < parts; part++)
        for (size_t at = count * part / parts, end = count * (part + 1) / parts; at < end; at++)
            next[part * items + (uint32_t)entries[at]] += entries[at] != 0;

    for (size_t x = 0; x < items; x++) {
        for (size_t part = 0; part < parts; part++) {
            uint32_t size = next[part * items + x];
            next[part * items + x] = total;
            total += size;
        }
        counter->start[x + 1] = total;
        counter->is_seen[x] |= total > counter->start[x];
    }

    free(counter->places);
    uint32_t *places = counter->places = allocate(total + LOOK_AHEAD, sizeof *places);
#pragma omp parallel for if (parts > 1)
    for (size_t part = 0; part < parts; part++)
        for (size_t at = count * part / parts, end = count * (part + 1) / parts; at < end; at++)
            if (entries[at])
                places[next[part * items + (uint32_t)entries[at]]++] = (uint32_t)at;
    free(next);
}

// About how many tallies the row of x takes.
static size_t row_work(const Counter *counter, size_t x)
{
    size_t around = counter->shape.kind == PAIR_GAPS ? 2 * counter->shape.columns
                                                     : counter->batch.count / counter->batch.lists;
    return (counter->start[x + 1] - counter->start[x]) * around * (counter->items - x) /
           counter->items;
}

size_t counter_load(Counter *counter, const Batch *batch)
{
    counter->batch = *batch;
    index_places(counter);
    size_t tasks = 0, work = 0;
    for (size_t x = 0; x < counter->items; x++) {
        size_t tallies = row_work(counter, x);
        work += MIN(tallies, counter->items - x) + tallies / 16;
        if (work >= PAIRS_PER_TASK || x + 1 == counter->items) {
            counter->task_start[++tasks] = (uint32_t)x + 1;
            work = 0;
        }
    }
    return tasks;
}

bool counter_has_pairs(const Counter *counter)
{
    const uint64_t *entries = counter->batch.entries;
    for (size_t at = 0; at < counter->batch.count; at++)
        for (size_t step = 1; step <= MIN(at, counter->shape.columns); step++)
            if (entries[at] != entries[at - step] && (entries[at] ^ entries[at - step]) >> 32 == 0)
                return true;
    return false;
}

static inline void touch(Desk *desk, size_t y)
{
    desk->touched[y / 64] |= UINT64_C(1) << y % 64;
    desk->touched_words[y / 4096] |= UINT64_C(1) << y / 64 % 64;
}

__attribute__((always_inline)) static inline void
tally_sequences(const Counter *counter, Desk *desk, size_t x, bool is_sparse, size_t columns)
{
    const uint64_t *entries = counter->batch.entries;
    const size_t count = counter->batch.count, later_items = counter->items - x - 1;
    const uint32_t remembered = counter->every ? 0 : UINT32_MAX;
    const uint32_t *end = counter->places + counter->start[x + 1];
    Tally *later = desk->tallies + (x + 1) * columns;
    for (const uint32_t *place = counter->places + counter->start[x]; place < end; place++) {
        __builtin_prefetch(entries + place[LOOK_AHEAD] - MIN(columns, place[LOOK_AHEAD]));
        __builtin_prefetch(entries + MIN(place[LOOK_AHEAD] + columns, count));
        uint64_t after_own = entries[*place] + 1;
        uint32_t tag = (uint32_t)(after_own >> 32), weight = tag & MAX_WEIGHT;
#pragma GCC unroll 6
        for (size_t side = 0; side < 2 * columns; side++) {
            size_t gap = side / 2, at = side % 2 ? *place + gap + 1 : *place - gap - 1;
            // One subtraction tells whether the entry is in this list and its item after x. If not,
            // a spare tally after the last item takes it, which is faster than a branch.
            size_t offset = (at < count ? entries[at] : 0) - after_own;
            offset = MIN(offset, later_items);
            Tally *tally = &later[offset * columns + gap];
            *tally = (Tally){tally->count + (weight & -(uint32_t)(tally->last_tag != tag)),
                             tag & remembered};
            if (is_sparse)
                touch(desk, x + 1 + offset);
        }
    }
}

__attribute__((always_inline)) static inline void tally_baskets(const Counter *counter, Desk *desk,
                                                                size_t x, bool is_sparse)
{
    const uint64_t *entries = counter->batch.entries, *last = entries + counter->batch.count;
    const uint32_t *end = counter->places + counter->start[x + 1];
    Tally *tallies = desk->tallies;
    for (const uint32_t *place = counter->places + counter->start[x]; place < end; place++) {
        for (size_t ahead = 0; ahead < 32; ahead += 8)
            __builtin_prefetch(entries + MIN(place[LOOK_AHEAD / 4] + ahead, counter->batch.count));
        uint32_t tag = (uint32_t)(entries[*place] >> 32), weight = tag & MAX_WEIGHT;
        for (const uint64_t *entry = entries + *place + 1; entry < last && *entry >> 32 == tag;
             entry++) {
            tallies[(uint32_t)*entry].count += weight;
            if (is_sparse)
                touch(desk, (uint32_t)*entry);
        }
    }
}

static void hand_over(Desk *desk, size_t words)
{
    for (const uint64_t *key = desk->records; key < desk->records + desk->filled * words;
         key += words)
        desk->is_paired[*key >> 32] = desk->is_paired[(uint32_t)*key] = true;
    desk->sink(desk->context, desk->records, desk->filled);
    desk->pairs += desk->filled;
    desk->filled = 0;
}

// Moves the tallies of y into a record, and returns whether there were any.
__attribute__((always_inline)) static inline bool take(Tally *tallies, size_t x, size_t y,
                                                       uint64_t *record, size_t columns)
{
    uint32_t any = 0;
    record[0] = x << 32 | y;
#pragma GCC unroll 3
    for (size_t column = 0; column < columns; column++) {
        Tally *tally = &tallies[y * columns + column];
        any |= tally->count;
        record[1 + column] = tally->count;
        *tally = (Tally){0};
    }
    return any != 0;
}

__attribute__((always_inline)) static inline void collect_all(Desk *desk, size_t x, size_t items,
                                                              size_t columns)
{
    for (size_t y = x + 1; y < items;) {
        size_t filled = desk->filled;
        uint64_t *records = desk->records;
        for (size_t end = MIN(y + RECORDS_AT_ONCE, items); y < end; y++)
            filled += take(desk->tallies, x, y, records + filled * (1 + columns), columns);
        desk->filled = filled;
        if (filled >= RECORDS_AT_ONCE)
            hand_over(desk, 1 + columns);
    }
}

__attribute__((always_inline)) static inline void collect_touched(Desk *desk, size_t x,
                                                                  size_t items, size_t columns)
{
    desk->touched[items / 64] &= ~(UINT64_C(1) << items % 64); // the spare tally
    for (size_t group = x / 4096; group <= items / 4096; group++) {
        for (uint64_t words = desk->touched_words[group]; words; words &= words - 1) {
            size_t word = 64 * group + (size_t)__builtin_ctzll(words);
            for (uint64_t bits = desk->touched[word]; bits; bits &= bits - 1)
                desk->filled += take(desk->tallies, x, 64 * word + (size_t)__builtin_ctzll(bits),
                                     desk->records + desk->filled * (1 + columns), columns);
            desk->touched[word] = 0;
            if (desk->filled >= RECORDS_AT_ONCE)
                hand_over(desk, 1 + columns);
        }
        desk->touched_words[group] = 0;
    }
}

// A row with few tallies marks them, rather than look through every later item.
__attribute__((always_inline)) static inline void
count_row(const Counter *counter, Desk *desk, size_t x, bool is_baskets, size_t columns)
{
    if (row_work(counter, x) < (counter->items - x) / 8) {
        is_baskets ? tally_baskets(counter, desk, x, true)
                   : tally_sequences(counter, desk, x, true, columns);
        collect_touched(desk, x, counter->items, columns);
    } else {
        is_baskets ? tally_baskets(counter, desk, x, false)
                   : tally_sequences(counter, desk, x, false, columns);
        collect_all(desk, x, counter->items, columns);
    }
}

static Desk *new_desk(size_t items, size_t columns)
{
    Desk *desk = allocate_aligned(1, sizeof *desk);
    desk->tallies = allocate((items + 1) * columns, sizeof *desk->tallies);
    desk->touched = allocate(items / 64 + 1, sizeof *desk->touched);
    desk->touched_words = allocate(items / 4096 + 1, sizeof *desk->touched_words);
    desk->is_paired = allocate(items, sizeof *desk->is_paired);
    desk->records = allocate(2 * (size_t)RECORDS_AT_ONCE * (1 + columns), sizeof *desk->records);
    return desk;
}

void counter_run(Counter *counter, size_t task, PairSink *sink, void *context)
{
    size_t columns = counter->shape.columns;
    if (!counter->desks[thread_index()])
        counter->desks[thread_index()] = new_desk(counter->items, columns);
    Desk *desk = counter->desks[thread_index()];
    desk->sink = sink;
    desk->context = context;
    for (size_t x = counter->task_start[task]; x < counter->task_start[task + 1]; x++) {
        if (counter->start[x] == counter->start[x + 1])
            continue;
        if (counter->shape.kind == PAIR_COUNT)
            count_row(counter, desk, x, true, 1);
        else if (columns == USUAL_COLUMNS)
            count_row(counter, desk, x, false, USUAL_COLUMNS);
        else
            count_row(counter, desk, x, false, columns);
    }
    hand_over(desk, 1 + columns);
    progress("counting", counter->task_start[task], counter->items);
}

CounterSummary counter_summary(const Counter *counter)
{
    CounterSummary summary = {0};
    for (size_t thread = 0; thread < thread_count(); thread++)
        summary.pairs += counter->desks[thread] ? counter->desks[thread]->pairs : 0;
    for (size_t x = counter->items; x-- > 0;) {
        bool is_paired = false;
        for (size_t thread = 0; thread < thread_count(); thread++)
            is_paired |= counter->desks[thread] && counter->desks[thread]->is_paired[x];
        summary.paired += is_paired;
        if (counter->is_seen[x] && !is_paired) {
            summary.alone++;
            summary.first_alone = (uint32_t)x;
        }
    }
    return summary;
}
