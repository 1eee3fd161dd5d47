#include "counting/shards.h"

#include "base/memory.h"
#include "base/messages.h"
#include "base/sort.h"

struct Shards {
    const char *const *paths;
    size_t count;
    bool *has_pair;
    // For each run of rows in one list: its first record, and its file.
    Sorter *runs;
};

Shards *shards_new(const char *const *paths, size_t count, size_t memory)
{
    Shards *shards = allocate(1, sizeof *shards);
    *shards =
        (Shards){paths, count, allocate(count, sizeof(bool)), sorter_new(2, HIGH_HALF, memory)};
    return shards;
}

static bool is_same_list(uint64_t a, uint64_t b)
{
    return (a ^ b) >> 32 == 0;
}

void shards_add(void *context, size_t file, const uint64_t *records, size_t count, size_t words)
{
    Shards *shards = context;
    bool has_pair = shards->has_pair[file];
    for (size_t i = 0; i < count; i++) {
        uint64_t record = records[i * words];
        if (i > 0 && is_same_list(record, records[(i - 1) * words]))
            has_pair |= record != records[(i - 1) * words];
        else
            sorter_add(shards->runs, (uint64_t[]){record, file}, 1);
    }
    shards->has_pair[file] = has_pair;
}

void shards_check(Shards *shards, const Events *events)
{
    sorter_sort(shards->runs, NULL, NULL);
    uint64_t *runs = NULL;
    for (size_t count = 0; (count = sorter_next(shards->runs, &runs));) {
        for (const uint64_t *run = runs + 2; run < runs + 2 * count; run += 2) {
            const uint64_t *last = run - 2;
            char spelt[LIST_ID_BYTES];
            if (!is_same_list(run[0], last[0]))
                continue;
            if (run[1] != last[1])
                fail("list '%s' has rows in two shards; keep each list in one file, with an id of "
                     "its own",
                     list_id(events, (uint32_t)(run[0] >> 32), spelt).bytes);
            shards->has_pair[run[1]] |= run[0] != last[0];
        }
    }
    if (!memchr(shards->has_pair, true, shards->count))
        fail("no shard gives a pair; check the columns and options");
    for (size_t file = 0; file < shards->count; file++)
        if (!shards->has_pair[file])
            note_at(shards->paths[file], 0, "gives no pair");
    sorter_free(shards->runs);
}
