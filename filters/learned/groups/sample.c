#include "learned/groups/sample.h"

#include "base/memory.h"
#include "base/random.h"
#include "base/sort.h"
#include "mds/rows.h"

#include <stdlib.h>

// A new array of `list << 32 | item`, with the lists numbered by a hash of their ids.
static uint64_t *hashed_entries(Events *events, size_t *lists)
{
    uint64_t *rows = allocate(2 * sorter_count(events->records), sizeof *rows), *records = NULL;
    size_t count = 0;
    uint32_t *new_id = names_sort(events->items);
    sorter_sort(events->records, NULL, NULL);
    for (size_t batch = 0; (batch = sorter_next(events->records, &records));) {
        for (size_t i = 0; i < batch; i++, count++) {
            bool is_new = i == 0 || records[i] >> 32 != records[i - 1] >> 32;
            rows[2 * count] = is_new ? mix_bits(list_key(events, (uint32_t)(records[i] >> 32)))
                                     : rows[2 * count - 2];
            rows[2 * count + 1] = new_id[(uint32_t)records[i]];
        }
    }
    sort_records(rows, count, 2, UINT64_MAX);
    for (uint64_t i = 0, hash = 0; i < count; i++) {
        *lists += i == 0 || rows[2 * i] != hash;
        hash = rows[2 * i];
        rows[i] = (uint64_t)(*lists - 1) << 32 | rows[2 * i + 1];
    }
    free(new_id);
    return rows;
}

Sample sample_of(Events *events)
{
    size_t lists = 0, size = names_count(events->items);
    uint64_t *entries = hashed_entries(events, &lists);
    size_t count = sort_distinct(entries, sorter_count(events->records));
    sorter_free(events->records);

    // Each list counts a trifle more than 1, so that which lists hold an item decides a tie.
    double *fame = allocate(size, sizeof *fame);
    for (size_t i = 0; i < count; i++)
        fame[(uint32_t)entries[i]] += 1 + 1e-6 * random_uniform(&(Random){entries[i] >> 32});
    uint32_t *order = descending_order(fame, size, 1), *place = inverse_order(order, size);
    Names *items = names_new();
    for (size_t i = 0; i < size; i++)
        names_add(items, names_get(events->items, order[i]));
    for (size_t i = 0; i < count; i++)
        entries[i] = (entries[i] & HIGH_HALF) | place[(uint32_t)entries[i]];
    sort_records(entries, count, 1, UINT64_MAX);
    Sample sample = {items, item_sets_of(entries, count, lists, size)};
    names_free(events->items);
    free(entries);
    free(fame);
    free(order);
    free(place);
    return sample;
}
