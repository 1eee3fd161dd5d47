// Pairs are counted one item x at a time: an index leads to each place where x stands, and the
// later items around it are tallied in an array. So the pairs come out sorted, with no table of
// all of them.
#include "counting/cooccurrence.h"

#include "base/limits.h"
#include "base/memory.h"
#include "base/messages.h"
#include "base/sort.h"
#include "base/threads.h"

#include <stdlib.h>

// How many places ahead the entries are fetched; a basket takes longer to tally than a window.
enum { LOOK_AHEAD = 96, BASKETS_AHEAD = 8 };
enum { RECORDS_AT_ONCE = 256, PAIRS_PER_TASK = 1 << 14, USUAL_COLUMNS = 3 };

enum { GAP_BITS = 5 };
_Static_assert(MAX_GAPS < 1 << GAP_BITS && MAX_NAMES < 1 << (32 - GAP_BITS),
               "a meeting fits a word");

// The count, under the tag of the last list that added to it. Tags rise with the places of x, so a
// tally below the present tag has not yet had this list, and each list counts once.
typedef uint64_t Tally;

// One thread's sums for one row of pairs, as in Gustavson's sparse product.
typedef struct {
    // A Tally for each item and gap or, for baskets, a uint32_t for each item.
    _Alignas(64) void *tallies;
    uint64_t *meetings;
    size_t met, meeting_capacity;

    uint64_t *records;
    size_t filled;
    PairSink *sink;
    void *context;
} Accumulator;

struct Counter {
    size_t items;
    PairShape shape;
    bool every;
    uint8_t *pairing; // of each item
    Accumulator *accumulators;

    Batch batch;
    size_t window;
    uint32_t *start, *places; // item x stands at places[start[x]] up to places[start[x + 1] - 1]
    uint32_t *basket_items;   // the entries without their tags, as baskets are read again and again
    uint32_t *task_start;
};

Counter *counter_new(Lists *lists, PairShape shape, bool every)
{
    size_t items = names_count(lists->events.items);
    Counter *counter = allocate(1, sizeof *counter);
    *counter = (Counter){items,
                         shape,
                         every,
                         .pairing = lists->pairing,
                         .accumulators = allocate_aligned(thread_count(), sizeof(Accumulator)),
                         .start = allocate(items + 1, sizeof(uint32_t)),
                         .task_start = allocate(items + 1, sizeof(uint32_t))};
    return counter;
}

// A counting sort of the places by item. Each part has counters of its own, which start where those
// of the earlier parts end, so every item's places ascend.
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
    }

    free(counter->places);
    uint32_t *places = counter->places = allocate(total + LOOK_AHEAD, sizeof *places);
#pragma omp parallel for if (parts > 1)
    for (size_t part = 0; part < parts; part++)
        for (size_t at = count * part / parts, end = count * (part + 1) / parts; at < end; at++) {
            uint32_t *own_next = next + part * items;
            __builtin_prefetch(own_next + (uint32_t)entries[at + BATCH_MARGIN]);
            __builtin_prefetch(places + own_next[(uint32_t)entries[at + BATCH_MARGIN / 2]]);
            if (entries[at])
                places[own_next[(uint32_t)entries[at]]++] = (uint32_t)at;
        }
    free(next);
}

// The entries of a basket that count are adjacent, so a reach of one serves for those too.
static bool has_partner(const Counter *counter, size_t place)
{
    const uint64_t *entry = counter->batch.entries + place;
    ptrdiff_t reach = (ptrdiff_t)counter->shape.columns;
    for (const uint64_t *other = entry - reach; other <= entry + reach; other++)
        if (*other != *entry && *other >> 32 == *entry >> 32)
            return true;
    return false;
}

static void find_pairings(Counter *counter)
{
    for (size_t x = 0; x < counter->items; x++)
        for (size_t i = counter->start[x];
             i < counter->start[x + 1] && counter->pairing[x] != PAIRED; i++)
            counter->pairing[x] = has_partner(counter, counter->places[i]) ? PAIRED : ALONE;
}

// How many entries one is counted with, on average. Most entries are in long baskets.
static size_t mean_window(const Counter *counter)
{
    enum { SAMPLE_STEP = 61 };
    if (counter->shape.kind == PAIR_GAPS)
        return 2 * counter->shape.columns;
    size_t later = 0, samples = 0;
    for (size_t at = 0; at < counter->batch.count; at += SAMPLE_STEP) {
        uint64_t entry = counter->batch.entries[at];
        later += entry ? entry_list_end(entry) - at : 0;
        samples += entry != 0;
    }
    return samples ? 2 * later / samples : 1;
}

// About how many tallies the row of x takes, if its partners are spread evenly over the items.
static size_t row_work(const Counter *counter, size_t x)
{
    double later_share = (double)(counter->items - x) / (double)counter->items;
    return (size_t)((double)((counter->start[x + 1] - counter->start[x]) * counter->window) *
                    later_share);
}

size_t counter_load(Counter *counter, const Batch *batch)
{
    counter->batch = *batch;
    index_places(counter);
    if (counter->shape.kind == PAIR_COUNT) {
        counter->basket_items =
            reallocate(counter->basket_items, batch->count + BATCH_MARGIN, sizeof(uint32_t));
        for (size_t at = 0; at < batch->count; at++)
            counter->basket_items[at] = (uint32_t)batch->entries[at];
    }
    find_pairings(counter);
    counter->window = mean_window(counter);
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

// A meeting of x with a later item: `(item << GAP_BITS | gap) << 32 | tag`.
static inline uint64_t meeting(size_t item, size_t gap, uint64_t tag)
{
    return (item << GAP_BITS | gap) << 32 | tag >> 32;
}

static inline uint64_t *room_for_meetings(Accumulator *sums, size_t count)
{
    sums->meetings =
        grow(sums->meetings, &sums->meeting_capacity, sums->met + count + 1, sizeof(uint64_t));
    return sums->meetings + sums->met;
}

INLINED void tally_sequences(const Counter *counter, Accumulator *sums, size_t x, bool is_sparse,
                             size_t columns)
{
    const uint64_t *entries = counter->batch.entries, never_seen = counter->every ? UINT64_MAX : 0;
    const size_t later_items = counter->items - x - 1;
    const uint32_t *end = counter->places + counter->start[x + 1];
    Tally *later = (Tally *)sums->tallies + (x + 1) * columns;
    uint64_t *met =
        is_sparse
            ? room_for_meetings(sums, 2 * columns * (counter->start[x + 1] - counter->start[x]))
            : NULL;
    for (const uint32_t *place = counter->places + counter->start[x]; place < end; place++) {
        __builtin_prefetch(entries + place[LOOK_AHEAD] - columns);
        __builtin_prefetch(entries + place[LOOK_AHEAD] + columns);
        const uint64_t *own = entries + *place, after_own = *own + 1, tag = *own & HIGH_HALF;
        const uint64_t step = tag + entry_weight(*own), fresh = tag | never_seen;
#pragma GCC unroll 6
        for (size_t side = 0; side < 2 * columns; side++) {
            // One subtraction tells whether the entry is in this list and its item after x. If not,
            // a spare tally after the last item takes it, which is faster than a branch.
            size_t gap = side / 2, offset = *(side % 2 ? own + gap + 1 : own - gap - 1) - after_own;
            if (is_sparse) {
                *met = meeting(x + 1 + offset, gap, tag);
                met += offset < later_items;
                continue;
            }
            offset = MIN(offset, later_items);
            Tally old = later[offset * columns + gap], added = step + (uint32_t)old;
            later[offset * columns + gap] =
                __builtin_expect_with_probability(old < fresh, 1, 0.5) ? added : old;
        }
    }
    if (is_sparse)
        sums->met = (size_t)(met - sums->meetings);
}

INLINED void tally_baskets(const Counter *counter, Accumulator *sums, size_t x, bool is_sparse)
{
    const uint64_t *entries = counter->batch.entries;
    const uint32_t *items = counter->basket_items, *end = counter->places + counter->start[x + 1];
    uint32_t *tallies = sums->tallies;
    for (const uint32_t *place = counter->places + counter->start[x]; place < end; place++) {
        __builtin_prefetch(entries + place[BASKETS_AHEAD]);
        for (size_t ahead = 0; ahead <= BATCH_MARGIN; ahead += 16)
            __builtin_prefetch(items + place[BASKETS_AHEAD] + ahead);
        const uint64_t own = entries[*place];
        const uint32_t *first = items + *place + 1, *last = items + entry_list_end(own);
        if (is_sparse) {
            uint64_t *met = room_for_meetings(sums, (size_t)(last - first));
            for (const uint32_t *item = first; item < last; item++)
                *met++ = meeting(*item, 0, own);
            sums->met = (size_t)(met - sums->meetings);
            continue;
        }
        const uint32_t weight = (uint32_t)entry_weight(own);
#pragma GCC unroll 4
        for (const uint32_t *item = first; item < last; item++)
            tallies[*item] += weight;
    }
}

static void hand_over(Accumulator *sums)
{
    sums->sink(sums->context, sums->records, sums->filled);
    sums->filled = 0;
}

// Moves the tallies of y into a record, and returns whether there were any.
INLINED bool take(void *tallies, size_t x, size_t y, uint64_t *record, PairShape shape)
{
    record[0] = x << 32 | y;
    if (shape.kind == PAIR_COUNT) {
        uint32_t *count = (uint32_t *)tallies + y, taken = *count;
        record[1] = taken;
        *count = 0;
        return taken != 0;
    }
    uint32_t any = 0;
#pragma GCC unroll 3
    for (size_t column = 0; column < shape.columns; column++) {
        Tally *tally = (Tally *)tallies + y * shape.columns + column;
        any |= (uint32_t)*tally;
        record[1 + column] = (uint32_t)*tally;
        *tally = 0;
    }
    return any != 0;
}

// Every item is written as a record, and the next one overwrites it if it was empty.
INLINED void collect_all(Accumulator *sums, size_t x, size_t items, PairShape shape)
{
    for (size_t y = x + 1; y < items;) {
        size_t filled = sums->filled;
        uint64_t *records = sums->records;
        void *tallies = sums->tallies;
#pragma GCC unroll 4
        for (size_t end = MIN(y + RECORDS_AT_ONCE, items); y < end; y++)
            filled += take(tallies, x, y, records + filled * (1 + shape.columns), shape);
        sums->filled = filled;
        if (filled >= RECORDS_AT_ONCE)
            hand_over(sums);
    }
}

INLINED void collect_sorted(Accumulator *sums, size_t x, PairShape shape, bool every)
{
    // The sort is stable, so the meetings of one pair stay in the order of their lists.
    sort_records(sums->meetings, sums->met, 1, UINT64_MAX << (32 + GAP_BITS));
    uint64_t last_at[MAX_GAPS + 1] = {0};
    const uint64_t *met = sums->meetings, *end = met + sums->met;
    const size_t words = 1 + shape.columns;
    sums->met = 0;
    while (met < end) {
        // Without a branch on where a pair ends: each meeting clears the record after its own.
        uint64_t *record = sums->records + sums->filled * words;
        memset(record, 0, words * sizeof *record);
        const uint64_t *stop = met + MIN((size_t)(end - met), RECORDS_AT_ONCE);
        for (uint64_t last = *met;
             met < stop || (met < end && (*met ^ last) >> (32 + GAP_BITS) == 0); last = *met++) {
            record += (*met ^ last) >> (32 + GAP_BITS) ? words : 0;
            memset(record + words, 0, words * sizeof *record);
            record[0] = x << 32 | *met >> (32 + GAP_BITS);
            size_t gap = (*met >> 32) % (1 << GAP_BITS);
            record[1 + gap] += (every || *met != last_at[gap]) * (*met & MAX_WEIGHT);
            last_at[gap] = *met;
        }
        sums->filled = (size_t)(record - sums->records) / words + 1;
        if (sums->filled >= RECORDS_AT_ONCE)
            hand_over(sums);
    }
}

// A row with few meetings sorts them, rather than keep a tally for every later item.
INLINED void count_row(const Counter *counter, Accumulator *sums, size_t x, PairShape shape)
{
    if (row_work(counter, x) < (counter->items - x) / 4) {
        if (shape.kind == PAIR_COUNT)
            tally_baskets(counter, sums, x, true);
        else
            tally_sequences(counter, sums, x, true, shape.columns);
        collect_sorted(sums, x, shape, counter->every);
    } else {
        if (shape.kind == PAIR_COUNT)
            tally_baskets(counter, sums, x, false);
        else
            tally_sequences(counter, sums, x, false, shape.columns);
        collect_all(sums, x, counter->items, shape);
    }
}

VECTORISED static void count_rows(const Counter *counter, Accumulator *sums, size_t first,
                                  size_t end)
{
    for (size_t x = first; x < end; x++) {
        if (counter->start[x] == counter->start[x + 1])
            continue;
        if (counter->shape.kind == PAIR_COUNT)
            count_row(counter, sums, x, (PairShape){PAIR_COUNT, 1});
        else if (counter->shape.columns == USUAL_COLUMNS)
            count_row(counter, sums, x, (PairShape){PAIR_GAPS, USUAL_COLUMNS});
        else
            count_row(counter, sums, x, (PairShape){PAIR_GAPS, counter->shape.columns});
    }
}

void counter_run(Counter *counter, size_t task, PairSink *sink, void *context)
{
    size_t columns = counter->shape.columns;
    Accumulator *sums = &counter->accumulators[thread_index()];
    if (!sums->tallies) {
        sums->tallies = allocate((counter->items + 1) * columns, sizeof(Tally));
        sums->records = allocate(2 * (size_t)RECORDS_AT_ONCE + 1, (1 + columns) * sizeof(uint64_t));
    }
    sums->sink = sink;
    sums->context = context;
    count_rows(counter, sums, counter->task_start[task], counter->task_start[task + 1]);
    hand_over(sums);
    progress("counting", counter->task_start[task], counter->items);
}

static void add_records(void *sorter, const uint64_t *records, size_t count)
{
#pragma omp critical(add_records)
    sorter_add(sorter, records, count);
}

Sorter *count_in_batches(Counter *counter, Lists *lists, size_t memory)
{
    // The lists have the memory at first, and the pairs once they are to be sorted.
    Sorter *pairs = sorter_new(1 + counter->shape.columns, UINT64_MAX, memory / 4);
    for (Batch batch; next_batch(lists, &batch);) {
        size_t tasks = counter_load(counter, &batch);
#pragma omp parallel for schedule(dynamic)
        for (size_t task = 0; task < tasks; task++)
            counter_run(counter, task, add_records, pairs);
    }
    sorter_set_memory(pairs, memory / 4 * 3);
    sorter_sort(pairs, NULL, NULL);
    return pairs;
}
