#include "tables/pairs_table.h"

#include "data/budget.h"
#include "sniff/usual_names.h"
#include "tables/table.h"
#include "tsv/cells.h"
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

static PairColumns find_columns(const Table *table, Reading how)
{
    PairColumns columns = {
        {PAIR_COUNT, 1}, true, table_column(table, FIRST), .second = table_column(table, SECOND)};
    bool chose_count = table_column_is_chosen(table, COUNT);
    bool chose_weight = table_column_is_chosen(table, WEIGHT);
    size_t gaps = chose_count || chose_weight ? 0 : find_gap_columns(table, columns.value);
    size_t count = table_column(table, COUNT);
    bool has_header = table_header(table, columns.first).length > 0;
    if (table_column(table, WEIGHT) != NO_COLUMN && gaps == 0 && !chose_count) {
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
                "items; make them with kin-cooccur, or give --columns count=COLUMN");
    }
    return columns;
}

Table *open_pairs(const char *path, Reading how, PairColumns *columns)
{
    Layout layout = {
        .kind = "pairs",
        .roles = {{"item1", .usual = USUAL_FIRSTS},
                  {"item2", .usual = USUAL_SECONDS},
                  {"count", "count", ROLE_OPTIONAL, .numeric = true},
                  {"weight", "weight", ROLE_ONLY_BY_NAME, .numeric = true}},
        .columns = how.columns,
        .option = "--columns",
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

// Sorted pairs have long runs of one first item, so only the start of each is looked up.
VECTORISED static size_t find_runs(const Rows *rows, size_t column, uint32_t *run_start)
{
    const Rows view = *rows;
    size_t runs = 1;
    Text name = cell_untrimmed(&view, 0, column);
    run_start[0] = 0;
    for (size_t row = 1; row < view.count; row++) {
        Text cell = cell_untrimmed(&view, row, column);
        // The name seldom changes, so here a branch on its length is predicted.
        bool is_same = name.length - 1 < 8
                           ? cell.length == name.length && short_word(cell) == short_word(name)
                           : padded_equal(name, cell);
        if (!is_same) {
            name = cell;
            run_start[runs++] = (uint32_t)row;
        }
    }
    run_start[runs] = (uint32_t)view.count;
    return runs;
}

void find_pair_items(PairItems *found, const Rows *rows, const PairColumns *columns, Names *items)
{
    found->second = grow(found->second, &found->capacity, 3 * rows->count + 1, sizeof(uint32_t));
    found->first = found->second + rows->count;
    found->run_start = found->first + rows->count;
    found->runs = find_runs(rows, columns->first, found->run_start);
    chosen_names(rows, columns->first, found->run_start, found->runs, items, found->first);
    column_names(rows, columns->second, items, found->second);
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

void finish_pairs(const char *path, size_t pairs, size_t self_pairs)
{
    if (pairs == 0)
        fail_at(source_name(path), 0,
                "the input is empty of pairs of two different items; "
                "make them with kin-cooccur");
    if (self_pairs > 0)
        note("left out: %zu row%s with the same item twice", self_pairs, plural(self_pairs));
}

// One thread's records, from the rows that it has parsed.
typedef struct {
    uint64_t *records;
    size_t count, capacity;
    PairItems items;
} Parsed;

typedef struct {
    SortedPairs pairs;
    PairColumns columns;
    size_t memory, self_pairs;
    uint64_t total; // of all counts: while it fits, so does every sum of some
    Parsed *parsed;
    const uint32_t *new_id;
} Gathering;

static void parse_rows(void *context, const Rows *rows)
{
    Gathering *gathering = context;
    const PairColumns *columns = &gathering->columns;
    size_t words = 1 + columns->shape.columns;
    Parsed *parsed = &gathering->parsed[thread_index()];
    parsed->records =
        grow(parsed->records, &parsed->capacity, rows->count * words, sizeof(uint64_t));
    PairItems *items = &parsed->items;
    find_pair_items(items, rows, columns, gathering->pairs.items);

    size_t count = 0;
    for (size_t row = 0, run = 0; row < rows->count; row++) {
        run += row == items->run_start[run + 1];
        uint64_t *record = parsed->records + count * words;
        record[0] = pair_key(items->first[run], items->second[row]);
        for (size_t i = 0; i + 1 < words; i++)
            record[1 + i] = columns->shape.kind == PAIR_WEIGHT
                                ? weight_word(cell_weight(rows, row, columns->value[i]))
                                : cell_count(rows, row, columns->value[i]);
        count += items->first[run] != items->second[row];
    }
    parsed->count = count;
}

static void keep_rows(void *context, const Rows *rows)
{
    Gathering *gathering = context;
    const Parsed *parsed = &gathering->parsed[thread_index()];
    gathering->self_pairs += rows->count - parsed->count;
    size_t words = 1 + gathering->columns.shape.columns;
    for (size_t i = 0; gathering->columns.shape.kind != PAIR_WEIGHT && i < parsed->count; i++)
        for (size_t word = 1; word < words; word++)
            if (__builtin_add_overflow(gathering->total, parsed->records[i * words + word],
                                       &gathering->total))
                fail_row(rows, i, "the counts add up to more than 2^64; check the columns");

    size_t unavoidable = unavoidable_memory(gathering->pairs.items, NULL, 0);
    size_t memory = memory_left(gathering->memory, unavoidable);
    sorter_set_memory(gathering->pairs.records, MIN(memory, STREAMING_BYTES));
    sorter_add(gathering->pairs.records, parsed->records, parsed->count);
}

static void renumber(void *context, uint64_t *records, size_t count)
{
    const Gathering *gathering = context;
    size_t words = 1 + gathering->columns.shape.columns;
    for (uint64_t *key = records; key < records + count * words; key += words)
        *key = pair_key(gathering->new_id[*key >> 32], gathering->new_id[(uint32_t)*key]);
}

SortedPairs read_pairs(const char *const *paths, size_t count, Reading how, size_t memory)
{
    Gathering gathering = {{.items = names_new()},
                           .memory = memory,
                           .parsed = allocate(thread_count(), sizeof(Parsed))};
    SortedPairs *pairs = &gathering.pairs;
    for (size_t i = 0; i < count; i++) {
        Table *table = open_pairs(paths[i], how, &gathering.columns);
        pairs->shape = gathering.columns.shape;
        if (!pairs->records)
            pairs->records = sorter_new(1 + pairs->shape.columns, UINT64_MAX, memory);
        table_scan(table, parse_rows, keep_rows, &gathering);
        table_close(table);
    }
    finish_pairs(paths[0], sorter_count(pairs->records), gathering.self_pairs);
    for (size_t thread = 0; thread < thread_count(); thread++) {
        free(gathering.parsed[thread].records);
        free(gathering.parsed[thread].items.second);
    }
    free(gathering.parsed);

    uint32_t *new_id = names_sort(pairs->items);
    gathering.new_id = new_id;
    sorter_sort(pairs->records, renumber, &gathering);
    free(new_id);
    return *pairs;
}
