#include "tables/counts_table.h"

#include "counting/cooccurrence.h"
#include "counting/partners.h"
#include "data/budget.h"
#include "names/near_misses.h"
#include "tables/pairs_writer.h"

// With fewer lists, resampling says nothing of how the result would vary.
enum { FEWEST_RESAMPLED_LISTS = 10 };

// A lone list longer than this is a log that was not cut, and no example.
enum { LONGEST_LONE_LIST = 1000 };

// While one thread counts a popular item, the others may each get a row of pairs ahead.
enum { BACKLOG_PER_ITEM = 40 };

typedef struct {
    Counter *counter;
    const PairsFormat *format;
    Writer *part;
    size_t pairs;
} Printer;

static void print_records(void *context, const uint64_t *records, size_t count)
{
    Printer *printer = context;
    printer->pairs += count;
    write_pairs(printer->part, printer->format, records, count);
}

static void count_and_print(void *context, size_t task, Writer *part)
{
    Printer *all = context, own = {all->counter, all->format, part, 0};
    counter_run(own.counter, task, print_records, &own);
#pragma omp atomic
    all->pairs += own.pairs;
}

// Frees the records, and returns the number of different pairs.
static size_t write_sorted(Writer *out, SortedPairs pairs, uint8_t *pairing)
{
    size_t total = 0;
    uint64_t *records = NULL;
    const PairsFormat *format = start_pairs(out, pairs.items, pairs.shape);
    for (size_t count = 0; (count = sorter_next(pairs.records, &records)); total += count) {
        count = merge_pairs(records, count, pairs.shape);
        write_many_pairs(out, format, records, count);
        for (size_t i = 0; i < count; i++) {
            uint64_t key = records[i * (1 + pairs.shape.columns)];
            pairing[key >> 32] = pairing[(uint32_t)key] = PAIRED;
        }
    }
    sorter_free(pairs.records);
    return total;
}

void print_merged_pairs(SortedPairs pairs, const char *item_counts)
{
    Writer *out = writer_open(NULL);
    uint8_t *pairing = allocate(names_count(pairs.items), sizeof *pairing);
    size_t rows = sorter_count(pairs.records), total = write_sorted(out, pairs, pairing);
    writer_close(out);
    if (item_counts)
        write_item_counts(item_counts, pairs.items, NULL, pairing);
    note("read %zu row%s; wrote %zu pair%s", rows, plural(rows), total, plural(total));
}

static void note_left_out(const Lists *lists, size_t kept_rows)
{
    const Events *events = &lists->events;
    size_t low = events->rows - events->unrated - kept_rows;
    if (low)
        note("left out: %zu row%s rated below %g", low, plural(low), events->min_rating);
    if (events->unrated)
        note("left out: %zu row%s without a rating", events->unrated, plural(events->unrated));
    if (lists->dropped)
        note("left out: %zu item%s in too few lists for %s", lists->dropped, plural(lists->dropped),
             lists->rules.top ? "--top" : "--min-lists");
}

static void check_countable(const Lists *lists, Counting counting, size_t rows, bool has_pairs)
{
    char spelt[LIST_ID_BYTES];
    size_t items = lists->longest >> 32;
    const char *id = list_id(&lists->events, (uint32_t)lists->longest, spelt).bytes;
    if (lists->too_long && !counting.may_drop_baskets)
        fail("list '%s' holds %zu items, past the limit of %d, and alone would make %zu pairs; "
             "leave it out with --max-items, or keep fewer with --top or --partners",
             id, items, MAX_BASKET_ITEMS, items * (items - 1) / 2);
    if (lists->too_long)
        note("left out: %zu list%s of more than %zu items, such as one of %zu", lists->too_long,
             plural(lists->too_long), lists->rules.max_items, items);
    if (counting.may_be_empty)
        return;
    if (lists->list_count == 1 && rows > LONGEST_LONE_LIST && !counting.every)
        fail("all %zu rows are one list, so no count could pass 1; %scut it into sessions with "
             "kin-import log, or check --columns",
             rows, lists->rules.baskets ? "" : "give --every, ");
    if (lists->rules.resample && lists->list_count < FEWEST_RESAMPLED_LISTS)
        fail("%zu list%s too few to resample; it takes %d, which kin-import log can cut from a "
             "long one",
             lists->list_count, lists->list_count == 1 ? " is" : "s are", FEWEST_RESAMPLED_LISTS);
    if (!has_pairs)
        fail("no list holds two different items%s, so there are no pairs; %s",
             lists->dropped ? " that are kept" : "",
             lists->dropped ? "lower --min-lists or any --min-rating, or raise --top"
                            : "check the columns (--columns), and if a cell holds several, give "
                              "--split (in a report, --split-items)");
}

static Sorter *count_strongest(Lists *lists, size_t most, size_t memory)
{
    size_t items = names_count(lists->events.items);
    most = most == AFFORDABLE ? affordable_partners(items - lists->dropped) : most;
    for (size_t item = 0; item < items; item++)
        lists->pairing[item] = lists->lists_with[item] ? ALONE : UNSEEN;
    Partners partners = count_partners(lists, most, memory);
    if (partners.cut)
        note("left out: the weak pairs of %zu item%s, beyond each one's %zu strongest",
             partners.cut, plural(partners.cut), most);
    if (partners.sampled)
        note("counted a random %zu items of the %zu longer list%s, so counts may be too low",
             partners.longest, partners.sampled, plural(partners.sampled));
    return partners.pairs;
}

// Where all the lists are in memory, their pairs are written as they are counted.
static size_t write_pairs_of(Writer *out, Lists *lists, Counting counting, size_t memory)
{
    const Names *items = lists->events.items;
    size_t rows = sorter_count(lists->events.records);
    Counter *counter =
        counting.partners ? NULL : counter_new(lists, counting.shape, counting.every);
    if (counting.partners || rows == 0 || !sorter_is_in_memory(lists->events.records)) {
        Sorter *pairs = counting.partners ? count_strongest(lists, counting.partners, memory)
                                          : count_in_batches(counter, lists, memory);
        check_countable(lists, counting, rows, sorter_count(pairs) > 0);
        return write_sorted(out, (SortedPairs){lists->events.items, counting.shape, pairs},
                            lists->pairing);
    }
    Batch batch;
    next_batch(lists, &batch);
    size_t tasks = counter_load(counter, &batch);
    check_countable(lists, counting, rows, memchr(lists->pairing, PAIRED, names_count(items)));
    writer_allow_backlog(out,
                         MIN(memory / 8, thread_count() * names_count(items) * BACKLOG_PER_ITEM));
    Printer printer = {counter, .format = start_pairs(out, items, counting.shape)};
    write_in_parallel(out, tasks, count_and_print, &printer);
    sorter_free(lists->events.records); // which leaves the budget room for the next step
    return printer.pairs;
}

void print_pairs(Lists *lists, Counting counting)
{
    const Events *events = &lists->events;
    size_t kept_rows = sorter_count(events->records);
    size_t unavoidable =
        unavoidable_memory(events->items, events->list_names, counting.shape.columns);
    // With less than half a byte for each row, the partners would take thousands of readings.
    size_t least = counting.partners ? kept_rows / 2 : 0;
    if (unavoidable + least > counting.memory)
        note("names and buffers alone take about %zu MB, more than --memory",
             ((unavoidable + least) >> 20) + 1);

    Writer *out = writer_open(NULL);
    extras_open(&counting.extras, lists);
    size_t pairs =
        write_pairs_of(out, lists, counting, MAX(memory_left(counting.memory, unavoidable), least));
    writer_close_for_good(out);

    size_t items[PAIRED + 1] = {0};
    for (size_t item = 0; item < names_count(events->items); item++)
        items[lists->pairing[item]]++;
    extras_close(&counting.extras, items[PAIRED], pairs);
    note("read %zu row%s in %zu list%s; wrote %zu pair%s of %zu items", events->rows,
         plural(events->rows), lists->list_count, plural(lists->list_count), pairs, plural(pairs),
         items[PAIRED]);
    note_near_twins(events->items);
    note_left_out(lists, kept_rows);
    const uint8_t *alone = memchr(lists->pairing, ALONE, names_count(events->items));
    if (alone)
        note("left out: %zu item%s in no pair, such as '%s'", items[ALONE], plural(items[ALONE]),
             names_get(events->items, (size_t)(alone - lists->pairing)).bytes);
}

void print_item_counts(const Lists *lists, bool may_be_empty)
{
    size_t kept = 0;
    for (size_t item = 0; item < names_count(lists->events.items); item++)
        kept += lists->lists_with[item] > 0;
    if (kept == 0 && !may_be_empty)
        fail("no item is in %zu lists; lower --min-lists", lists->rules.min_lists);
    write_item_counts(NULL, lists->events.items, lists->lists_with, NULL);
    note_left_out(lists, sorter_count(lists->events.records));
}
