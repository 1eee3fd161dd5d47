#include "tables/counts_table.h"

#include "counting/cooccurrence.h"
#include "counting/partners.h"
#include "data/budget.h"
#include "names/near_misses.h"
#include "tables/pairs_writer.h"

#include <math.h>
#include <stdlib.h>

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

static void check_countable(const Lists *lists, Counting counting, size_t rows, bool has_pairs)
{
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

static void note_counted(const Lists *lists, size_t kept_rows, size_t pairs, size_t paired)
{
    size_t rows = lists->events.rows;
    note("read %zu row%s in %zu list%s; wrote %zu pair%s of %zu items", rows, plural(rows),
         lists->list_count, plural(lists->list_count), pairs, plural(pairs), paired);
    note_near_twins(lists->events.items);
    note_left_out(lists, kept_rows);
}

static void note_unpaired(const Lists *lists, size_t count, uint32_t first)
{
    if (count)
        note("left out: %zu item%s in no pair, such as '%s'", count, plural(count),
             names_get(lists->events.items, first).bytes);
}

void print_partners(Lists *lists, Counting counting, size_t most)
{
    size_t kept_rows = sorter_count(lists->events.records);
    if (most == 0)
        most = affordable_partners(names_count(lists->events.items) - lists->dropped);
    Extras *extras = extras_open(lists, counting.extras);
    Partners partners = count_partners(lists, most);
    check_countable(lists, counting, kept_rows, partners.count > 0);

    Writer *out = writer_open(NULL);
    PairsFormat *format = pairs_format_new(lists->events.items, counting.shape);
    write_pairs_header(out, format);
    write_many_pairs(out, format, partners.records, partners.count);
    writer_close_for_good(out);
    pairs_format_free(format);
    free(partners.records);
    extras_close(extras, partners.paired, partners.count);

    note_counted(lists, kept_rows, partners.count, partners.paired);
    note_unpaired(lists, partners.alone, partners.first_alone);
    if (partners.omitted)
        note("left out: %zu weak pair%s, beyond each item's %zu strongest", partners.omitted,
             plural(partners.omitted), most);
    if (partners.sampled)
        note("counted a random %zu items of the %zu longer list%s, so counts may be too low",
             partners.longest, partners.sampled, plural(partners.sampled));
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
    Extras *extras = extras_open(lists, counting.extras);
    size_t pairs = 0;
    Batch batch;
    if (sorter_is_in_memory(events->records) && next_batch(lists, &batch)) {
        size_t tasks = counter_load(counter, &batch);
        check_countable(lists, counting, kept_rows, counter_has_pairs(counter));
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
        check_countable(lists, counting, kept_rows, sorter_count(records) > 0);
        pairs = write_sorted(out, (SortedPairs){events->items, counting.shape, records});
        sorter_free(records);
    }

    writer_close_for_good(out);

    CounterSummary summary = counter_summary(counter);
    if (events->records)
        sorter_free(events->records); // which leaves the budget room for the next step
    extras_close(extras, summary.paired, pairs);
    note_counted(lists, kept_rows, pairs, summary.paired);
    note_unpaired(lists, summary.alone, summary.first_alone);
}

void print_item_counts(const Lists *lists, bool may_be_empty)
{
    const Names *items = lists->events.items;
    size_t kept = 0;
    for (size_t item = 0; item < names_count(items); item++)
        kept += lists->lists_with[item] > 0;
    if (kept == 0 && !may_be_empty)
        fail("no item is in %zu lists; lower --min-lists", lists->rules.min_lists);
    write_item_counts(lists, NULL);
    note_left_out(lists, sorter_count(lists->events.records));
}
