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

Table *open_pairs(const char *path, Reading how, PairColumns *columns)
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

// A row that lacks an item is made to pair the other with itself, and so is left out.
static void void_blank_rows(PairItems *found)
{
    for (size_t run = 0; run < found->runs; run++) {
        for (size_t row = found->run_start[run]; row < found->run_start[run + 1]; row++) {
            if (found->first[run] == NO_NAME || found->second[row] == NO_NAME) {
                found->second[row] = found->first[run];
                found->blank_rows++;
            }
        }
    }
}

// Sorted pairs have long runs of one first item, so only the start of each is looked up.
void find_pair_items(PairItems *found, const Rows *rows, const PairColumns *columns, Names *items)
{
    found->second = grow(found->second, &found->capacity, 3 * rows->count + 1, sizeof(uint32_t));
    found->first = found->second + rows->count;
    found->run_start = found->first + rows->count;
    found->runs = find_runs(rows, columns->first, NULL, rows->count, found->run_start);
    found->run_start[found->runs] = (uint32_t)rows->count;
    found->blank_rows = 0;
    size_t blanks =
        chosen_ids(rows, columns->first, found->run_start, found->runs, items, found->first);
    if (blanks + chosen_ids(rows, columns->second, NULL, rows->count, items, found->second) > 0)
        void_blank_rows(found);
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

void finish_pairs(const char *path, size_t pairs, LeftOutPairs left_out)
{
    if (pairs == 0)
        fail_at(source_name(path), 0,
                "the input is empty of pairs of two different items; "
                "make them with kin-cooccur");
    size_t twice = left_out.rows - left_out.blank;
    if (twice > 0)
        note("left out: %zu row%s with the same item twice", twice, plural(twice));
    if (left_out.blank > 0)
        note("left out: %zu row%s without an item", left_out.blank, plural(left_out.blank));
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
    size_t memory;
    LeftOutPairs left_out;
    uint64_t total; // of all counts: while it fits, so does every sum of some
    Parsed *parsed;
    const uint32_t *new_id;
} PairsReader;

static void parse_rows(void *context, const Rows *rows)
{
    PairsReader *reader = context;
    const PairColumns *columns = &reader->columns;
    size_t words = 1 + columns->shape.columns;
    Parsed *parsed = &reader->parsed[thread_index()];
    parsed->records =
        grow(parsed->records, &parsed->capacity, rows->count * words, sizeof(uint64_t));
    PairItems *items = &parsed->items;
    find_pair_items(items, rows, columns, reader->pairs.items);

    size_t count = 0;
    for (size_t row = 0, run = 0; row < rows->count; row++) {
        run += row == items->run_start[run + 1];
        uint64_t *record = parsed->records + count * words;
        record[0] = pair_key(items->first[run], items->second[row]);
        for (size_t i = 0; i + 1 < words; i++)
            record[1 + i] = columns->shape.kind == PAIR_WEIGHT
                                ? weight_word(cell_weight(rows, row, columns->value[i]))
                                : pair_count(rows, row, columns, i);
        count += items->first[run] != items->second[row];
    }
    parsed->count = count;
}

static void keep_rows(void *context, const Rows *rows)
{
    PairsReader *reader = context;
    const Parsed *parsed = &reader->parsed[thread_index()];
    reader->left_out.rows += rows->count - parsed->count;
    reader->left_out.blank += parsed->items.blank_rows;
    size_t words = 1 + reader->columns.shape.columns;
    for (size_t i = 0; reader->columns.shape.kind != PAIR_WEIGHT && i < parsed->count; i++)
        for (size_t word = 1; word < words; word++)
            if (__builtin_add_overflow(reader->total, parsed->records[i * words + word],
                                       &reader->total))
                fail_row(rows, i, "the counts add up to more than 2^64; check the columns");

    size_t unavoidable = unavoidable_memory(reader->pairs.items, NULL, 0);
    size_t memory = memory_left(reader->memory, unavoidable);
    sorter_set_memory(reader->pairs.records, MIN(memory, STREAMING_BYTES));
    sorter_add(reader->pairs.records, parsed->records, parsed->count);
}

static void renumber(void *context, uint64_t *records, size_t count)
{
    const PairsReader *reader = context;
    size_t words = 1 + reader->columns.shape.columns;
    for (uint64_t *key = records; key < records + count * words; key += words)
        *key = pair_key(reader->new_id[*key >> 32], reader->new_id[(uint32_t)*key]);
}

SortedPairs read_pairs(const char *const *paths, size_t count, Reading how, size_t memory)
{
    PairsReader reader = {{.items = names_new()},
                          .memory = memory,
                          .parsed = allocate(thread_count(), sizeof(Parsed))};
    SortedPairs *pairs = &reader.pairs;
    for (size_t i = 0; i < count; i++) {
        Table *table = open_pairs(paths[i], how, &reader.columns);
        pairs->shape = reader.columns.shape;
        if (!pairs->records)
            pairs->records = sorter_new(1 + pairs->shape.columns, UINT64_MAX, memory);
        table_scan(table, parse_rows, keep_rows, &reader);
        table_close(table);
    }
    finish_pairs(paths[0], sorter_count(pairs->records), reader.left_out);
    for (size_t thread = 0; thread < thread_count(); thread++) {
        free(reader.parsed[thread].records);
        free(reader.parsed[thread].items.second);
    }
    free(reader.parsed);

    uint32_t *new_id = names_sort(pairs->items);
    reader.new_id = new_id;
    sorter_sort(pairs->records, renumber, &reader);
    free(new_id);
    return *pairs;
}
