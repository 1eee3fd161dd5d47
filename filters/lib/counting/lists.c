#include "counting/lists.h"

#include "base/limits.h"
#include "base/memory.h"
#include "base/messages.h"
#include "base/random.h"
#include "base/sort.h"
#include "base/threads.h"

#include <stdlib.h>

enum { SHORT_BASKET = 256 };

// A batch ends with the first list that takes it past half of MAX_BATCH_RECORDS.
_Static_assert(MAX_LIST_ENTRIES < MAX_BATCH_RECORDS / 2, "a place in a batch fits an entry's tag");

static void survey_items(Lists *lists)
{
    size_t items = names_count(lists->events.items), words = 1 + lists->events.has_order;
    struct {
        uint32_t last_list, lists; // the first counted from 1
        uint64_t fingerprint;
    } *seen = allocate(items, sizeof *seen);
    uint64_t *records = NULL, hash = 0;
    uint32_t list = 0;
    for (size_t count = 0; (count = sorter_next(lists->events.records, &records));) {
        for (const uint64_t *record = records; record < records + count * words; record += words) {
            if (list != (*record >> 32) + 1) {
                list = (uint32_t)(*record >> 32) + 1;
                hash = random_stream(0, list_key(&lists->events, list - 1)).state;
            }
            uint32_t item = (uint32_t)*record, is_new = seen[item].last_list != list;
            seen[item].last_list = list;
            seen[item].lists += is_new;
            seen[item].fingerprint += is_new * hash;
        }
    }
    lists->lists_with = allocate(items, sizeof *lists->lists_with);
    lists->fingerprints = allocate(items, sizeof *lists->fingerprints);
    for (size_t id = 0; id < items; id++) {
        lists->lists_with[lists->named_as[id]] = seen[id].lists;
        lists->fingerprints[lists->named_as[id]] = seen[id].fingerprint;
    }
    free(seen);
}

static void drop_rare_items(Lists *lists)
{
    size_t items = names_count(lists->events.items);
    uint64_t *by_lists = allocate(items, sizeof *by_lists);
    for (size_t item = 0; item < items; item++)
        by_lists[item] = ~(uint64_t)lists->lists_with[item] << 32 | item;
    sort_records(by_lists, items, 1, HIGH_HALF);
    for (size_t rank = 0; rank < items; rank++) {
        size_t *count = &lists->lists_with[(uint32_t)by_lists[rank]];
        if (*count > 0 &&
            (*count < lists->rules.min_lists || (lists->rules.top && rank >= lists->rules.top))) {
            *count = 0;
            lists->dropped++;
        }
    }
    for (size_t id = 0; id < items; id++)
        if (lists->lists_with[lists->named_as[id]] == 0)
            lists->counted_as[id] = NO_NAME;
    free(by_lists);
}

Lists gather_lists(Events events, ListRules rules, bool survey)
{
    size_t items = names_count(events.items);
    Lists lists = {events, rules, names_sort(events.items), allocate(items, sizeof(uint32_t)),
                   .pairing = allocate(items, sizeof(uint8_t))};
    memcpy(lists.counted_as, lists.named_as, items * sizeof(uint32_t));
    sorter_sort(events.records, NULL, NULL);
    if (survey || rules.min_lists > 1 || rules.top) {
        survey_items(&lists);
        drop_rare_items(&lists);
    }
    return lists;
}

// The draw depends on the seed and the list's id alone, so that shards agree.
static uint32_t list_weight(const Lists *lists, uint32_t list)
{
    if (!lists->rules.resample)
        return 1;
    Random random = random_stream(lists->rules.seed, list_key(&lists->events, list));
    uint32_t weight = random_poisson(&random, 1);
    return MIN(weight, MAX_WEIGHT);
}

static size_t list_end(const uint64_t *records, size_t first, size_t count, size_t words)
{
    size_t end = first + 1;
    while (end < count && (records[end * words] ^ records[first * words]) >> 32 == 0)
        end++;
    return end;
}

// Puts each list in the order of its sort keys, and drops those.
static void apply_order(uint64_t *records, size_t count)
{
    for (size_t first = 0, end = 0; first < count; first = end) {
        end = list_end(records, first, count, 2);
        for (uint64_t *record = records + 2 * first; record < records + 2 * end; record += 2) {
            uint64_t entry = record[0];
            record[0] = record[1];
            record[1] = entry;
        }
        sort_records(records + 2 * first, end - first, 2, UINT64_MAX);
        for (size_t i = first; i < end; i++)
            records[i] = records[2 * i + 1];
    }
}

// Comparing every two items, in vectors, sorts a short basket faster than a radix sort does.
// Repeats fall in one place, and leave gaps of 0.
VECTORISED static void sort_by_comparing(uint64_t *entries, size_t count)
{
    int32_t items[SHORT_BASKET];
    uint64_t sorted[SHORT_BASKET];
    size_t padded = (count + 7) & ~(size_t)7;
    for (size_t i = 0; i < padded; i++) {
        items[i] = i < count && entries[i] ? (int32_t)entries[i] : INT32_MAX;
        sorted[i] = 0;
    }
    for (size_t i = 0; i < count; i++) {
        int32_t below = 0;
#pragma omp simd reduction(+ : below)
        for (size_t j = 0; j < padded; j++)
            below += items[j] < items[i];
        sorted[below] = entries[i];
    }
    memcpy(entries, sorted, count * sizeof *entries);
}

static void tidy_basket(Lists *lists, uint32_t list, uint64_t *entries, size_t count)
{
    if (count <= SHORT_BASKET)
        sort_by_comparing(entries, count);
    else
        sort_records(entries, count, 1, UINT64_MAX);
    // Those that count move to the back, so that they end where the list does.
    size_t first = count;
    for (uint64_t i = count, last = 0; i-- > 0;) {
        uint64_t entry = entries[first - 1] = entries[i];
        first -= (entry != 0) & (entry != last);
        last = entry;
    }
    if (lists->rules.max_items && count - first > lists->rules.max_items) {
#pragma omp critical(drop_basket)
        {
            lists->too_long++;
            lists->longest = MAX(lists->longest, (count - first) << 32 | list);
        }
        first = count;
    }
    memset(entries, 0, first * sizeof *entries);
}

// Turns the records of whole lists into entries, and returns the number of lists.
static size_t make_entries(Lists *lists, uint64_t *records, size_t first, size_t end,
                           size_t *dropped_rows)
{
    size_t list_count = 0, dropped = 0;
    for (size_t at = end; at > first; list_count++) {
        size_t list_stop = at;
        uint32_t list = (uint32_t)(records[at - 1] >> 32), weight = list_weight(lists, list);
        uint64_t tag = weight ? (list_stop << WEIGHT_BITS | weight) << 32 : 0;
        for (; at > first && records[at - 1] >> 32 == list; at--) {
            uint32_t item = lists->counted_as[(uint32_t)records[at - 1]];
            records[at - 1] = tag && item != NO_NAME ? tag | item : 0;
            dropped += item == NO_NAME;
        }
        char spelt[LIST_ID_BYTES];
        if (list_stop - at > MAX_LIST_ENTRIES)
            fail("list '%s' has more than %d entries; cut it into sessions",
                 list_id(&lists->events, list, spelt).bytes, MAX_LIST_ENTRIES);
        if (lists->rules.baskets)
            tidy_basket(lists, list, records + at, list_stop - at);
    }
    *dropped_rows += dropped;
    return list_count;
}

bool next_batch(Lists *lists, Batch *batch)
{
    enum { PART_RECORDS = 1 << 16 };
    uint64_t *records = NULL;
    size_t count = sorter_next(lists->events.records, &records), list_count = 0, dropped = 0;
    if (count == 0) {
        sorter_free(lists->events.records);
        return false;
    }
    if (lists->events.has_order)
        apply_order(records, count);
    memset(records + count, 0, BATCH_MARGIN * sizeof *records);

    for (size_t first = 0, end = 0; lists->visit && first < count; first = end) {
        end = list_end(records, first, count, 1);
        lists->visit(lists->context, records + first, end - first);
    }

    size_t parts = 0, *cut = allocate(count / PART_RECORDS + 2, sizeof *cut);
    for (; cut[parts] < count; parts++)
        cut[parts + 1] = list_end(records, MIN(cut[parts] + PART_RECORDS, count) - 1, count, 1);
#pragma omp parallel for schedule(dynamic) reduction(+ : list_count, dropped) if (parts > 4)
    for (size_t part = 0; part < parts; part++)
        list_count += make_entries(lists, records, cut[part], cut[part + 1], &dropped);
    free(cut);

    lists->list_count += list_count;
    lists->row_count += count - dropped;
    *batch = (Batch){records, count};
    return true;
}
