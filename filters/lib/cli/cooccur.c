#include "cli/cooccur.h"

#include "counting/cooccurrence.h"
#include "data/budget.h"
#include "names/near_misses.h"
#include "tables/pairs_writer.h"

#include <math.h>

// With fewer lists, resampling says nothing of how the result would vary.
enum { FEWEST_RESAMPLED_LISTS = 10 };

// While one thread counts a popular item, the others may each get a row of pairs ahead.
enum { BACKLOG_PER_ITEM = 40 };

typedef struct {
    Counter *counter;
    const PairsFormat *format;
    Writer *part;
} Printer;

static void print_records(void *context, const uint64_t *records, size_t count)
{
    const Printer *printer = context;
    write_pairs(printer->part, printer->format, records, count);
}

static void count_and_print(void *context, size_t task, Writer *part)
{
    Printer printer = *(const Printer *)context;
    printer.part = part;
    counter_run(printer.counter, task, print_records, &printer);
}

// Returns the number of different pairs.
static size_t write_sorted(Writer *out, SortedPairs pairs)
{
    size_t total = 0;
    uint64_t *records = NULL;
    PairsFormat *format = pairs_format_new(pairs.items, pairs.shape);
    for (size_t count = 0; (count = sorter_next(pairs.records, &records));) {
        count = merge_pairs(records, count, pairs.shape);
        if (total == 0)
            write_pairs_header(out, format);
        write_many_pairs(out, format, records, count);
        total += count;
    }
    if (total == 0)
        write_pairs_header(out, format);
    pairs_format_free(format);
    return total;
}

void print_merged_pairs(SortedPairs pairs)
{
    Writer *out = writer_open(NULL);
    size_t rows = sorter_count(pairs.records), total = write_sorted(out, pairs);
    writer_close(out);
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

static void check_countable(const Lists *lists, bool has_pairs)
{
    if (lists->rules.resample && lists->list_count < FEWEST_RESAMPLED_LISTS)
        fail("%zu list%s too few to resample; it takes %d, which kin-import log can cut from a "
             "long one",
             lists->list_count, lists->list_count == 1 ? " is" : "s are", FEWEST_RESAMPLED_LISTS);
    if (!has_pairs)
        fail("no list holds two different items%s, so there are no pairs; %s",
             lists->dropped ? " that are kept" : "",
             lists->dropped ? "lower --min-lists or raise --top" : "check the columns (--columns)");
}

void print_cooccurrences(Lists *lists, Counting counting)
{
    Writer *out = writer_open(NULL);
    const Events *events = &lists->events;
    size_t kept_rows = sorter_count(events->records);
    size_t unavoidable =
        unavoidable_memory(events->items, events->list_names, counting.shape.columns);
    if (unavoidable > counting.memory)
        note("names and buffers alone take about %zu MB, more than --memory",
             (unavoidable >> 20) + 1);

    Counter *counter = counter_new(names_count(events->items), counting.shape, counting.every);
    size_t pairs = 0;
    Batch batch;
    if (sorter_is_in_memory(events->records) && next_batch(lists, &batch)) {
        size_t tasks = counter_load(counter, &batch);
        if (!counting.may_be_empty)
            check_countable(lists, counter_has_pairs(counter));
        PairsFormat *format = pairs_format_new(events->items, counting.shape);
        write_pairs_header(out, format);
        size_t slack = memory_left(counting.memory, unavoidable) / 8;
        writer_allow_backlog(
            out, MIN(slack, thread_count() * names_count(events->items) * BACKLOG_PER_ITEM));
        write_in_parallel(out, tasks, count_and_print, &(Printer){counter, .format = format});
        pairs_format_free(format);
        pairs = counter_summary(counter).pairs;
    } else {
        Sorter *records = count_in_batches(counter, lists, counting.shape,
                                           memory_left(counting.memory, unavoidable));
        if (!counting.may_be_empty)
            check_countable(lists, sorter_count(records) > 0);
        pairs = write_sorted(out, (SortedPairs){events->items, counting.shape, records});
        sorter_free(records);
    }

    writer_close_for_good(out);

    CounterSummary summary = counter_summary(counter);
    note("read %zu row%s in %zu list%s; wrote %zu pair%s of %zu items", events->rows,
         plural(events->rows), lists->list_count, plural(lists->list_count), pairs, plural(pairs),
         summary.paired);
    if (events->records)
        sorter_free(events->records); // which leaves the budget room for the next step
    note_near_twins(events->items);
    note_left_out(lists, kept_rows);
    if (summary.alone)
        note("left out: %zu item%s in no pair, such as '%s'", summary.alone, plural(summary.alone),
             names_get(events->items, summary.first_alone).bytes);
}

void print_item_counts(const Lists *lists, bool may_be_empty)
{
    const Names *items = lists->events.items;
    size_t kept = 0;
    for (size_t item = 0; item < names_count(items); item++)
        kept += lists->lists_with[item] > 0;
    if (kept == 0 && !may_be_empty)
        fail("no item is in %zu lists; lower --min-lists", lists->rules.min_lists);

    Writer *out = writer_open(NULL);
    write_header(out, "item lists");
    for (size_t item = 0; item < names_count(items); item++) {
        if (lists->lists_with[item] == 0)
            continue;
        write_name(out, names_get(items, item));
        write_count(out, lists->lists_with[item]);
        end_row(out);
    }
    writer_close(out);
    note_left_out(lists, sorter_count(lists->events.records));
}
