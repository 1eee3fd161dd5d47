// check-sorting SEED: sorting, in memory and through a file, and merging agree with naive versions.
#include "check.h"

#include "base/sort.h"
#include "base/sorter.h"
#include "data/pairs.h"

enum { MOST_WORDS = 4 };

typedef struct {
    uint64_t key;
    size_t place;
} Keyed;

static int by_key_then_place(const void *first, const void *second)
{
    const Keyed *a = first, *b = second;
    return a->key != b->key ? (a->key > b->key) - (a->key < b->key)
                            : (a->place > b->place) - (a->place < b->place);
}

static uint64_t *sorted_naively(const uint64_t *records, size_t count, size_t words, uint64_t mask)
{
    Keyed *keyed = allocate(count, sizeof *keyed);
    for (size_t i = 0; i < count; i++)
        keyed[i] = (Keyed){records[i * words] & mask, i};
    qsort(keyed, count, sizeof *keyed, by_key_then_place);
    uint64_t *sorted = allocate(count, words * sizeof *sorted);
    for (size_t i = 0; i < count; i++)
        memcpy(sorted + i * words, records + keyed[i].place * words, words * sizeof *sorted);
    free(keyed);
    return sorted;
}

// Keys that differ in few bits or in many, and sometimes nearly in order already.
static uint64_t *any_records(Random *random, size_t count, size_t words)
{
    static const uint64_t spreads[] = {UINT64_MAX, 0xff, 0x0000001f0000001f, 0xf0000f0000000001, 0};
    uint64_t spread = PICK(random, spreads), step = random_below(random, 3) == 0;
    uint64_t *records = allocate(count, words * sizeof *records);
    for (size_t i = 0; i < count * words; i++)
        records[i] = i % words ? random_below(random, 1000)
                               : (random_bits(random) & spread) + (step * (i / 7) << 32);
    return records;
}

static void check_sorter(Random *random, const uint64_t *records, const uint64_t *expected,
                         size_t count, size_t words, uint64_t mask, int round)
{
    Sorter *sorter = sorter_new(words, mask, round % 3 ? 1 : 1 << 30);
    for (size_t done = 0, part = 0; done < count; done += part) {
        part = 1 + random_below(random, MIN(count - done, 3000));
        sorter_add(sorter, records + done * words, part);
    }
    sorter_sort(sorter, NULL, NULL);
    size_t done = 0;
    uint64_t *batch = NULL;
    for (size_t size = 0; (size = sorter_next(sorter, &batch)); done += size) {
        REQUIRE(done + size <= count, round);
        REQUIRE(memcmp(batch, expected + done * words, size * words * sizeof *batch) == 0, round);
        REQUIRE(done == 0 || (expected[(done - 1) * words] ^ batch[0]) & mask, round);
    }
    REQUIRE(done == count, round);
    sorter_free(sorter);
}

static void check_merging(uint64_t *sorted, size_t count, size_t words, int round)
{
    uint64_t *sums = allocate(count, words * sizeof *sums);
    size_t keys = 0;
    for (const uint64_t *record = sorted; record < sorted + count * words; record += words) {
        keys += keys == 0 || sums[(keys - 1) * words] != record[0];
        sums[(keys - 1) * words] = record[0];
        for (size_t word = 1; word < words; word++)
            sums[(keys - 1) * words + word] += record[word];
    }
    size_t left = words == 1 ? sort_distinct(sorted, count)
                             : merge_pairs(sorted, count, (PairShape){PAIR_GAPS, words - 1});
    REQUIRE(left == keys && memcmp(sorted, sums, keys * words * sizeof *sums) == 0, round);
    free(sums);
}

static void check_records(Random *random, int round)
{
    size_t count = 1 + random_below(random, round % 40 ? (size_t)2 << round % 12 : 200000);
    size_t words = 1 + random_below(random, MOST_WORDS);
    uint64_t mask = random_below(random, 2) ? UINT64_MAX : HIGH_HALF;
    uint64_t *records = any_records(random, count, words);
    uint64_t *expected = sorted_naively(records, count, words, mask);
    check_sorter(random, records, expected, count, words, mask, round);
    sort_records(records, count, words, mask);
    REQUIRE(memcmp(records, expected, count * words * sizeof *records) == 0, round);
    if (mask == UINT64_MAX)
        check_merging(records, count, words, round);
    free(records);
    free(expected);
}

static void check_names(Random *random, int round)
{
    Names *names = names_new();
    for (size_t count = 1 + random_below(random, 400); count > 0; count--) {
        char *name = awkward_name(random);
        uint32_t id = names_add(names, text_of(name));
        REQUIRE(text_is(names_get(names, id), name), round);
        free(name);
    }
    free(names_sort(names));
    for (size_t id = 0; id < names_count(names); id++) {
        Text name = names_get(names, id);
        REQUIRE(id == 0 || strcmp(names_get(names, id - 1).bytes, name.bytes) < 0, round);
        REQUIRE(names_find(names, name) == id, round);
    }
    names_free(names);
}

int main(int argc, char **argv)
{
    Random random = seeded(argc, argv);
    for (int round = 0; round < 200; round++) {
        check_records(&random, round);
        check_names(&random, round);
    }
    return 0;
}
