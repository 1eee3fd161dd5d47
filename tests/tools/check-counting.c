// check-counting SEED: from a table of events to its pairs, against a count of every two entries.
#include "check.h"

#include "counting/cooccurrence.h"
#include "tables/events_table.h"
#include "tsv/writer.h"

#include <stdio.h>

enum { ITEMS = 40, MOST_LISTS = 300, LONGEST = 30, MOST_GAPS = 4 };

typedef struct {
    PairShape shape;
    bool every;
    size_t lists, length[MOST_LISTS], item[MOST_LISTS][LONGEST];
    uint64_t count[ITEMS][ITEMS][MOST_GAPS];
} Case;

static void count_naively(Case *made)
{
    for (size_t list = 0; list < made->lists; list++) {
        bool seen[ITEMS][ITEMS][MOST_GAPS] = {0};
        const size_t *item = made->item[list];
        for (size_t i = 0; i < made->length[list]; i++) {
            for (size_t j = i + 1; j < made->length[list]; j++) {
                size_t x = MIN(item[i], item[j]), y = MAX(item[i], item[j]);
                size_t gap = made->shape.kind == PAIR_COUNT ? 0 : j - i - 1;
                if (x == y || gap >= made->shape.columns)
                    continue;
                made->count[x][y][gap] += made->every || !seen[x][y][gap];
                seen[x][y][gap] = true;
            }
        }
    }
}

// The lists, some numbered and some named, take turns at random.
static void write_events(Random *random, const Case *made)
{
    size_t written[MOST_LISTS] = {0}, rows = 0;
    for (size_t list = 0; list < made->lists; list++)
        rows += made->length[list];
    Writer *out = writer_open("events.tsv");
    write_header(out, "list item");
    for (size_t list = 0; rows > 0; rows--) {
        while (written[list] == made->length[list] || random_below(random, 4) == 0)
            list = random_below(random, made->lists);
        char row[64];
        snprintf(row, sizeof row, "%s%zu\t%zu\n", list % 3 ? "" : "list ", list,
                 made->item[list][written[list]++]);
        write_bytes(out, text_of(row));
    }
    writer_close(out);
}

static size_t item_number(const Lists *lists, uint64_t id)
{
    return strtoul(names_get(lists->events.items, id).bytes, NULL, 10);
}

// Takes what the library counts off the naive counts, which must leave nothing.
static void subtract_counts(Case *made, size_t memory, int round)
{
    bool baskets = made->shape.kind == PAIR_COUNT;
    size_t columns = made->shape.columns;
    EventsRequest request = {!baskets, NAN, .memory = memory, .pair_columns = columns};
    Events events = read_events((const char *[]){"events.tsv"}, 1, (Reading){0}, request);
    Lists lists = gather_lists(events, (ListRules){.baskets = baskets}, false);
    Counter *counter = counter_new(&lists, made->shape, made->every);
    Sorter *pairs = count_in_batches(counter, &lists, memory);
    uint64_t *records = NULL;
    for (size_t count = 0; (count = sorter_next(pairs, &records));) {
        for (const uint64_t *record = records; count-- > 0; record += 1 + columns) {
            REQUIRE(*record >> 32 < (uint32_t)*record, round);
            size_t x = item_number(&lists, *record >> 32);
            size_t y = item_number(&lists, (uint32_t)*record);
            for (size_t gap = 0; gap < columns; gap++)
                made->count[MIN(x, y)][MAX(x, y)][gap] -= record[1 + gap];
        }
    }
    REQUIRE(lists.list_count == made->lists, round);
    sorter_free(pairs);
}

int main(int argc, char **argv)
{
    Random random = seeded(argc, argv);
    static const Case empty;
    static Case made;
    for (int round = 0; round < 60; round++) {
        made = empty;
        made.shape = round % 3 ? (PairShape){PAIR_GAPS, 1 + random_below(&random, MOST_GAPS)}
                               : (PairShape){PAIR_COUNT, 1};
        made.every = round % 3 == 2;
        made.lists = 1 + random_below(&random, MOST_LISTS);
        for (size_t list = 0; list < made.lists; list++) {
            made.length[list] = 1 + random_below(&random, LONGEST);
            for (size_t i = 0; i < made.length[list]; i++) // some items are far commoner
                made.item[list][i] = random_below(&random, 1 + random_below(&random, ITEMS));
        }
        count_naively(&made);
        write_events(&random, &made);
        subtract_counts(&made, round % 2 ? 1 : 1 << 30, round);
        REQUIRE(memcmp(made.count, empty.count, sizeof made.count) == 0, round);
    }
    return 0;
}
