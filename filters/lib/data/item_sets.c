#include "data/item_sets.h"

#include "base/memory.h"
#include "base/sort.h"

#include <stdlib.h>

ItemSets item_sets_of(uint64_t *entries, size_t count, size_t sets, size_t items)
{
    sort_records(entries, count, 1, HIGH_HALF);
    ItemSets made = {sets, allocate(sets + 1, sizeof(size_t)), allocate(count, sizeof(uint32_t))};
    size_t *last_set = allocate(items, sizeof *last_set); // counted from 1
    for (size_t set = 0, i = 0, kept = 0; set < sets; made.start[++set] = kept) {
        for (; i < count && entries[i] >> 32 == set; i++) {
            uint32_t item = (uint32_t)entries[i];
            if (last_set[item] != set + 1)
                made.items[kept++] = item;
            last_set[item] = set + 1;
        }
    }
    free(last_set);
    return made;
}
