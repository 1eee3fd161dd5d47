#include "tables/pairs_table.h"

#include "data/budget.h"
#include "sniff/usual_names.h"
#include "tsv/numbers.h"
#include "tsv/source.h"

#include <stdlib.h>

enum { FIRST, SECOND, COUNT, WEIGHT };

// Tables of pairs come sorted, so more memory would not make their merge faster: once checked, they
// go to disk as they are, and are merged from there as streams.
enum { STREAMING_BYTES = 128 << 20 };

// Finds d0, d1 and so on, and returns how many there are.
static size_t find_gap_columns(const Table *table, size_t *value)
{
    size_t found = 0, highest = 0;
    uint64_t seen = 0;
    for (size_t column = 0; column < table_width(table); column++) {
        Text name = table_header(table, column);
        uint64_t gap = 0;
        if ((name.bytes[0] != 'd' && name.bytes[0] != 'D') ||
            !parse_count((Text){name.bytes + 1, name.length - 1}, &gap))
            continue;
        if (gap > MAX_GAPS || seen >> gap & 1)
            fail_at(table_file(table), 0,
                    "cannot use column '%s'; gaps go from d0 to at most d%d, "
                    "once each",
                    name.bytes, MAX_GAPS);
        seen |= UINT64_C(1) << gap;
        value[gap] = column;
        highest = MAX(highest, gap);
        found++;
    }
    if (found > 0 && found != highest + 1)
        fail_at(table_file(table), 0, "there is a column d%zu, but not all from d0 on; add them",
                highest);
    return found;
}

// Two columns without names may as well be events or labels, and other numbers may be weights.
static bool is_unweighted(const Table *table, const PairColumns *columns, Reading how)
{
    if (table_column(table, COUNT) != NO_COLUMN || table_column(table, WEIGHT) != NO_COLUMN)
        return false;
    const RoleColumns *fields = table_schema(table)->fields;
    if (fields[COUNT].is_chosen || fields[WEIGHT].is_chosen)
        return true;
    for (size_t column = 0; column < table_width(table); column++)
        if (column != columns->first && column != columns->second &&
            table_contents(table, column) & HOLDS_NUMBERS &&
            !table_column_is_called(table, column, "id type label time timestamp date"))
            return false;
    return how.columns || (table_column_is_called(table, columns->first, USUAL_FIRSTS) &&
                           table_column_is_called(table, columns->second, USUAL_SECONDS));
}

static PairColumns find_columns(const Table *table, Reading how)
{
    PairColumns columns = {
        {PAIR_COUNT, 1}, true, table_column(table, FIRST), .second = table_column(table, SECOND)};
    bool chose_count = table_column_is_chosen(table, COUNT);
    bool chose_weight = table_column_is_chosen(table, WEIGHT);
    size_t gaps = chose_count || chose_weight ? 0 : find_gap_columns(table, columns.value);
    size_t count = table_column(table, COUNT);
    bool has_header = table_header(table, columns.first).length > 0;
    if (gaps == 0 && is_unweighted(table, &columns, how)) {
        columns.value[0] = NO_COLUMN;
        note_at(table_file(table), 0, "the pairs have no count or weight, so each row counts once");
    } else if (table_column(table, WEIGHT) != NO_COLUMN && gaps == 0 && !chose_count) {
        columns.shape.kind = PAIR_WEIGHT;
        columns.value[0] = table_column(table, WEIGHT);
    } else if (gaps > 0) {
        columns.shape = (PairShape){PAIR_GAPS, gaps};
    } else if (!has_header && !how.columns && table_width(table) > 3 &&
               table_width(table) <= 3 + MAX_GAPS) {
        columns.shape = (PairShape){PAIR_GAPS, table_width(table) - 2};
        for (size_t gap = 0; gap < columns.shape.columns; gap++)
            columns.value[gap] = 2 + gap;
    } else if (count != NO_COLUMN && (has_header || how.columns || table_width(table) == 3)) {
        columns.value[0] = count;
        columns.is_named = text_is(table_header(table, count), "count");
    } else if (table_width(table) == 3 && columns.first + columns.second == 1) {
        columns.value[0] = 2;
        columns.is_named = false;
    } else {
        fail_at(table_file(table), 0,
                "pairs need a column `count`, `weight` or `d0` after their two "
                "items; make them with kin-cooccur, or give --columns count=COLUMN, or "
                "count=none to count each row once");
    }
    return columns;
}

static Table *open_pairs(const char *path, Reading how, PairColumns *columns)
{
    Layout layout = {
        .kind = "pairs",
        .roles = {{"item1", USUAL_FIRSTS, .is_id = true},
                  {"item2", USUAL_SECONDS, .is_id = true},
                  {"count", "count", ROLE_OPTIONAL, .numeric = true},
                  {"weight", "weight", ROLE_ONLY_BY_NAME, .numeric = true}},
        .columns = how.columns,
        .option = "--columns",
        .comes_from_filter = true,
        .may_be_empty = true,
    };
    Table *table = table_open(path, how, &layout);
    PairShape before = columns->shape;
    *columns = find_columns(table, how);
    if (before.columns &&
        (before.kind != columns->shape.kind || before.columns != columns->shape.columns))
        fail_at(table_file(table), 0,
                "its columns differ from those of the pairs before it; count "
                "every part with the same options");
    return table;
}

double cell_weight(const Rows *rows, size_t row, size_t column)
{
    double weight = cell_number(rows, row, column);
    if (weight < 0)
        fail_row(rows, row, "the weight %g is negative; remove such pairs", weight);
    if (weight > 1e100)
        fail_row(rows, row, "the weight %g is past the limit of 1e100; scale the weights", weight);
    return weight;
}

typedef struct {
    Names *items;
    PairRowsVisitor *parse, *keep;
    void *context;
    PairColumns columns;
    size_t rows, left_out, blank;
} PairsScan;

static _Thread_local PairItems found; // in the rows that this thread is on

// Sorted pairs have long runs of one first item, so only the start of each is looked up.
VECTORISED static void find_items(void *context, const Rows *rows)
{
    const PairsScan *scan = context;
    const PairColumns *columns = &scan->columns;
    uint32_t *second = found.second =
        grow(found.second, &found.capacity, 3 * rows->count + 1, sizeof(uint32_t));
    uint32_t *first = found.first = second + rows->count;
    uint32_t *start = found.run_start = first + rows->count;
    size_t runs = found.runs = find_runs(rows, columns->first, NULL, rows->count, start);
    start[runs] = (uint32_t)rows->count;
    chosen_ids(rows, columns->first, start, runs, scan->items, first);
    chosen_ids(rows, columns->second, NULL, rows->count, scan->items, second);
    uint32_t left_out = 0, blank = 0;
    for (size_t run = 0; run < runs; run++) {
        const uint32_t item = first[run];
#pragma omp simd reduction(+ : left_out, blank)
        for (size_t row = start[run]; row < start[run + 1]; row++) {
            bool is_blank = (item == NO_NAME) | (second[row] == NO_NAME);
            second[row] = is_blank ? item : second[row];
            blank += is_blank;
            left_out += second[row] == item;
        }
    }
    found.left_out = left_out;
    found.blank = blank;
    scan->parse(scan->context, rows, columns, &found);
}

static void count_rows(void *context, const Rows *rows)
{
    PairsScan *scan = context;
    scan->rows += rows->count;
    scan->left_out += found.left_out;
    scan->blank += found.blank;
    scan->keep(scan->context, rows, &scan->columns, &found);
}

bool scan_pairs(const char *const *paths, size_t count, Reading how, Names *items,
                PairRowsVisitor *parse, PairRowsVisitor *keep, void *context)
{
    PairsScan scan = {items, parse, keep, .context = context};
    for (size_t i = 0; i < count; i++) {
        Table *table = open_pairs(paths[i], how, &scan.columns);
        table_scan(table, find_items, count_rows, &scan);
        table_close(table);
    }
    if (scan.rows == scan.left_out)
        fail_at(source_name(paths[0]), 0,
                "the input is empty of pairs of two different items; make them with kin-cooccur");
    size_t twice = scan.left_out - scan.blank;
    if (twice > 0)
        note("left out: %zu row%s with the same item twice", twice, plural(twice));
    if (scan.blank > 0)
        note("left out: %zu row%s without an item", scan.blank, plural(scan.blank));
    return scan.left_out > 0;
}

typedef struct {
    SortedPairs pairs;
    size_t memory;
    uint64_t total; // of all counts: while it fits, so does every sum of some
    uint32_t *new_id;
} PairsReader;

static _Thread_local uint64_t *parsed; // the records of the rows that this thread is on

static void parse_rows(void *context, const Rows *rows, const PairColumns *columns,
                       const PairItems *items)
{
    (void)context;
    size_t words = 1 + columns->shape.columns;
    uint64_t *record = parsed = reallocate(parsed, rows->count, words * sizeof *record);
    for (size_t row = 0, run = 0; row < rows->count; row++) {
        run += row == items->run_start[run + 1];
        record[0] = pair_key(items->first[run], items->second[row]);
        for (size_t i = 0; i + 1 < words; i++)
            record[1 + i] = columns->shape.kind == PAIR_WEIGHT
                                ? weight_word(cell_weight(rows, row, columns->value[i]))
                                : pair_count(rows, row, columns, i);
        record += items->first[run] != items->second[row] ? words : 0;
    }
}

static void keep_rows(void *context, const Rows *rows, const PairColumns *columns,
                      const PairItems *items)
{
    PairsReader *reader = context;
    SortedPairs *pairs = &reader->pairs;
    size_t words = 1 + columns->shape.columns, count = rows->count - items->left_out;
    for (size_t i = 0; columns->shape.kind != PAIR_WEIGHT && i < count; i++)
        for (size_t word = 1; word < words; word++)
            if (__builtin_add_overflow(reader->total, parsed[i * words + word], &reader->total))
                fail_row(rows, i, "the counts add up to more than 2^64; check the columns");

    size_t memory = memory_left(reader->memory, unavoidable_memory(pairs->items, NULL, 0));
    if (!pairs->records)
        *pairs = (SortedPairs){pairs->items, columns->shape, sorter_new(words, UINT64_MAX, memory)};
    sorter_set_memory(pairs->records, MIN(memory, STREAMING_BYTES));
    sorter_add(pairs->records, parsed, count);
}

static void renumber(void *context, uint64_t *records, size_t count)
{
    const PairsReader *reader = context;
    size_t words = 1 + reader->pairs.shape.columns;
    for (uint64_t *key = records; key < records + count * words; key += words)
        *key = pair_key(reader->new_id[*key >> 32], reader->new_id[(uint32_t)*key]);
}

SortedPairs read_pairs(const char *const *paths, size_t count, Reading how, size_t memory)
{
    PairsReader reader = {{.items = names_new()}, .memory = memory};
    scan_pairs(paths, count, how, reader.pairs.items, parse_rows, keep_rows, &reader);
    reader.new_id = names_sort(reader.pairs.items);
    sorter_sort(reader.pairs.records, renumber, &reader);
    free(reader.new_id);
    return reader.pairs;
}
