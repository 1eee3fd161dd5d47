#include "counting/lists.h"

#include "base/limits.h"
#include "base/memory.h"
#include "base/messages.h"
#include "base/random.h"
#include "base/sort.h"
#include "base/threads.h"

#include <stdlib.h>

static void count_lists_of_items(Lists *lists)
{
    size_t items = names_count(lists->events.items), words = 1 + lists->events.has_order;
    uint32_t *last_list = allocate(items, sizeof *last_list);
    size_t *by_old_id = allocate(items, sizeof *by_old_id);
    uint64_t *records = NULL;
    for (size_t count = 0; (count = sorter_next(lists->events.records, &records));) {
        for (const uint64_t *record = records; record < records + count * words; record += words) {
            uint32_t item = (uint32_t)*record, list = (uint32_t)(*record >> 32) + 1;
            by_old_id[item] += last_list[item] != list;
            last_list[item] = list;
        }
    }
    lists->lists_with = allocate(items, sizeof *lists->lists_with);
    for (size_t id = 0; id < items; id++)
        lists->lists_with[lists->counted_as[id]] = by_old_id[id];
    free(last_list);
    free(by_old_id);
}

uint32_t *items_by_lists(const Lists *lists)
{
    size_t items = names_count(lists->events.items);
    double *counts = allocate(items, sizeof *counts);
    for (size_t id = 0; id < items; id++)
        counts[id] = (double)lists->lists_with[id];
    uint32_t *order = descending_order(counts, items, 1);
    free(counts);
    return order;
}

static void drop_rare_items(Lists *lists)
{
    size_t items = names_count(lists->events.items);
    uint32_t *by_lists = items_by_lists(lists);
    for (size_t rank = 0; rank < items; rank++) {
        size_t *count = &lists->lists_with[by_lists[rank]];
        if (*count > 0 &&
            (*count < lists->rules.min_lists || (lists->rules.top && rank >= lists->rules.top))) {
            *count = 0;
            lists->dropped++;
        }
    }
    for (size_t id = 0; id < items; id++)
        if (lists->lists_with[lists->counted_as[id]] == 0)
            lists->counted_as[id] = NO_NAME;
    free(by_lists);
}

Lists gather_lists(Events events, ListRules rules, bool count_lists_with)
{
    size_t items = names_count(events.items);
    Lists lists = {events, rules, names_sort(events.items),
                   .counted_as = allocate(items, sizeof(uint32_t))};
    memcpy(lists.counted_as, lists.named_as, items * sizeof(uint32_t));
    sorter_sort(events.records, NULL, NULL);
    if (count_lists_with || rules.min_lists > 1 || rules.top || rules.partners) {
        count_lists_of_items(&lists);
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

static void tidy_basket(const Lists *lists, uint32_t list, uint64_t *entries, size_t count)
{
    // Those that do not count, being 0, go first, and so the rest end where the list does.
    size_t kept = sort_distinct(entries, count);
    memmove(entries + count - kept, entries, kept * sizeof *entries);
    memset(entries, 0, (count - kept) * sizeof *entries);
    kept -= entries[count - kept] == 0;
    char spelt[LIST_ID_BYTES];
    if (kept > MAX_BASKET_ITEMS && !lists->rules.partners)
        fail("list '%s' holds %zu items, past the limit of %d, and alone would make %zu pairs; "
             "remove or split it, or keep fewer with --top or --partners",
             list_id(&lists->events, list, spelt).bytes, kept, MAX_BASKET_ITEMS,
             kept * (kept - 1) / 2);
}

// Turns the records of whole lists into entries, and returns the number of lists.
static size_t make_entries(const Lists *lists, uint64_t *records, size_t first, size_t end,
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
        if (lists->rules.baskets)
            tidy_basket(lists, list, records + at, list_stop - at);
    }
    *dropped_rows += dropped;
    return list_count;
}

// A batch ends with the first list that takes it past half of MAX_BATCH_RECORDS. So under this
// limit, a place in it fits an entry's tag.
static void refuse_long_lists(const Events *events, const uint64_t *records, size_t count)
{
    _Static_assert(MAX_LIST_ENTRIES < MAX_BATCH_RECORDS / 2, "a batch has room for its last list");
    for (size_t first = 0, end = 0; count - first > MAX_LIST_ENTRIES; first = end) {
        end = list_end(records, first, count, 1 + events->has_order);
        char spelt[LIST_ID_BYTES];
        if (end - first > MAX_LIST_ENTRIES)
            fail("list '%s' has more than %d entries; split it, as kin-import log does",
                 list_id(events, (uint32_t)(records[first * (1 + events->has_order)] >> 32), spelt)
                     .bytes,
                 MAX_LIST_ENTRIES);
    }
}

bool next_batch(Lists *lists, Batch *batch)
{
    enum { PART_RECORDS = 1 << 16 };
    uint64_t *records = NULL;
    size_t count = sorter_next(lists->events.records, &records), list_count = 0, dropped = 0;
    refuse_long_lists(&lists->events, records, count);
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
    return count > 0;
}
