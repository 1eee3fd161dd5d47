#include "learned/similar/neighbours_table.h"

#include "base/memory.h"
#include "base/threads.h"
#include "tables/graph_table.h"
#include "tsv/cells.h"
#include "tsv/writer.h"

#include <stdlib.h>

enum { NEIGHBOURS_PER_TASK = 4096 };

static void see_kind(void *context, const Rows *rows, const PairColumns *columns,
                     const PairItems *items)
{
    (void)rows, (void)items;
    *(bool *)context = columns->shape.kind != PAIR_WEIGHT && columns->is_named;
}

Graph read_meetings_graph(const char *const *paths, size_t count, Reading how, bool *has_counts)
{
    return read_graph_visiting(paths, count, how, 1, see_kind, has_counts);
}

static size_t lists_per_task(const MatchTable *table)
{
    return NEIGHBOURS_PER_TASK / table->wanted + 1;
}

static Text name_of(const MatchTable *table, size_t i)
{
    return table->lists ? names_get(table->lists, i)
                        : names_get(table->titles, table->asked ? table->asked[i] : i);
}

static void write_matches(void *context, size_t task, Writer *out)
{
    enum { DISTANCE_DECIMALS = 4, SIMILARITY_DECIMALS = 6 };
    const MatchTable *table = context;
    size_t first = task * lists_per_task(table);
    for (size_t i = first; i < MIN(first + lists_per_task(table), table->count); i++) {
        const Match *matches = table->matches + i * (table->wanted + TIE_ROOM);
        // The names lie all over memory, and load far sooner side by side.
        for (size_t k = 0; matches[k].similarity > 0; k++)
            __builtin_prefetch(names_get(table->titles, matches[k].item).bytes);
        for (size_t k = 0, rank = 1; matches[k].similarity > 0; k++) {
            rank = k > 0 && matches[k].similarity < matches[k - 1].similarity ? k + 1 : rank;
            if (!table->is_of_sets || table->lists)
                write_name(out, name_of(table, i));
            write_count(out, rank);
            write_name(out, names_get(table->titles, matches[k].item));
            write_rounded(out, MAX(0, -log((double)matches[k].similarity)), DISTANCE_DECIMALS);
            write_rounded(out, matches[k].similarity, SIMILARITY_DECIMALS);
            write_number(out, table->has_counts ? matches[k].weight : NAN);
            end_row(out);
        }
    }
}

void print_matches(MatchTable *table)
{
    Writer *out = writer_open(NULL);
    write_header(out, !table->is_of_sets ? "item rank neighbour distance similarity lists"
                      : table->lists     ? "list rank item distance similarity lists"
                                         : "rank item distance similarity lists");
    write_in_parallel(out, (table->count - 1) / lists_per_task(table) + 1, write_matches, table);
    writer_close(out);

    size_t missed = 0, example = 0;
    for (size_t i = table->count; i-- > 0;) {
        if (table->matches[i * (table->wanted + TIE_ROOM)].similarity == 0) {
            missed++;
            example = i;
        }
    }
    const char *why = "nothing else was met, or too many tie for the first place";
    if (missed && table->is_of_sets && !table->lists)
        note("the items get no continuation: %s", why);
    else if (missed)
        note("%zu of %zu %s, such as '%.*s': %s", missed, table->count,
             table->is_of_sets ? "lists get no continuation" : "items get no neighbour",
             SHOWN(name_of(table, example)), why);
}

bool holds_neighbours(const Table *table)
{
    return table_find_column(table, "item") != NO_COLUMN &&
           table_find_column(table, "neighbour") != NO_COLUMN &&
           table_find_column(table, "distance") != NO_COLUMN;
}

typedef struct {
    uint32_t item, neighbour;
    double distance;
} Entry;

typedef struct {
    Entry *entries;
    size_t count, capacity;
} Entries;

typedef struct {
    Names *items;
    size_t item, neighbour, distance; // columns
    Entries *parsed;                  // for each thread
} Scan;

static void parse_rows(void *context, const Rows *rows)
{
    const Scan *scan = context;
    Entries *parsed = &scan->parsed[thread_index()];
    uint32_t *ids = allocate(2 * rows->count, sizeof *ids);
    column_names(rows, scan->item, scan->items, ids);
    column_names(rows, scan->neighbour, scan->items, ids + rows->count);
    parsed->entries =
        grow(parsed->entries, &parsed->capacity, parsed->count + rows->count, sizeof(Entry));
    for (size_t row = 0; row < rows->count; row++) {
        double distance = cell_number(rows, row, scan->distance);
        if (distance < 0 || distance > 1e100)
            fail_row(rows, row, "the distance %g is not between 0 and 1e100", distance);
        parsed->entries[parsed->count++] = (Entry){ids[row], ids[rows->count + row], distance};
    }
    free(ids);
}

NeighbourLists neighbours_of_table(Table *table, size_t wanted, const Names **items)
{
    Scan scan = {names_new(), table_find_column(table, "item"),
                 table_find_column(table, "neighbour"), table_find_column(table, "distance"),
                 allocate(thread_count(), sizeof(Entries))};
    table_scan(table, parse_rows, NULL, &scan);
    table_close(table);
    uint32_t *new_id = names_sort(scan.items);
    *items = scan.items;

    // The nearest few of some entries are the same in whatever order the threads met them.
    size_t size = names_count(scan.items), longest = 1;
    size_t *lengths = allocate(size, sizeof *lengths);
    for (const Entries *part = scan.parsed; part < scan.parsed + thread_count(); part++)
        for (size_t i = 0; i < part->count; i++)
            lengths[part->entries[i].item]++;
    for (size_t item = 0; item < size; item++)
        longest = MAX(longest, lengths[item]);
    NeighbourLists lists = neighbour_lists_new(size, MIN(wanted, longest));
    for (const Entries *part = scan.parsed; part < scan.parsed + thread_count(); part++) {
        for (size_t i = 0; i < part->count; i++)
            neighbour_lists_add(&lists, new_id[part->entries[i].item],
                                new_id[part->entries[i].neighbour], part->entries[i].distance);
        free(part->entries);
    }
    neighbour_lists_sort(&lists);
    free(lengths);
    free(scan.parsed);
    free(new_id);
    return lists;
}
