#include "tables/label_rows.h"

#include "base/memory.h"
#include "base/sort.h"
#include "sniff/flags.h"
#include "sniff/usual_names.h"
#include "tables/label_cells.h"
#include "tables/table.h"
#include "tsv/cells.h"
#include "tsv/numbers.h"

#include <stdlib.h>

enum { ITEM, CATEGORY, VOTES };

#define PLAIN_CATEGORY_COLUMNS USUAL_GENRES " *genre *category *categories listedin"
#define CATEGORY_COLUMNS                                                                           \
    PLAIN_CATEGORY_COLUMNS " genre1 " USUAL_CATEGORIES " *author keyword subject style domain"

// The rows so far, each with a whole cell in place of a category.
typedef struct {
    LabelRows listed;
    size_t capacity, without_id;
    size_t item_column, category_column, votes_column;
    Flags flags;
    uint32_t *flag_cells; // for each column
} Reader;

static void add_label(Reader *reader, uint64_t item, uint32_t cell, double votes)
{
    LabelRows *listed = &reader->listed;
    listed->labels =
        grow(listed->labels, &reader->capacity, listed->count + 1, sizeof(ListedLabel));
    listed->labels[listed->count++] = (ListedLabel){item << 32 | cell, votes};
}

// Unlike a name, a cell may be empty or very long, and is put in normal form only in its parts.
static uint32_t add_cell(Names *cells, Text cell)
{
    uint32_t id = names_find_one_padded(cells, cell);
    return id == NO_NAME ? names_add(cells, cell) : id;
}

static double read_votes(const Rows *rows, size_t row, size_t column)
{
    if (column == NO_COLUMN)
        return 1;
    if (is_undefined(cell_text(rows, row, column)))
        return 0;
    return table_column_is_called(rows->table, column, "weight tagweight")
               ? cell_number(rows, row, column)
               : (double)cell_count(rows, row, column);
}

static void add_row(Reader *reader, const Rows *rows, size_t row, uint32_t item)
{
    for (size_t column = reader->flags.first; column < reader->flags.end; column++)
        if (column != reader->item_column && flag_is_set(rows, row, column))
            add_label(reader, item, reader->flag_cells[column], 1);
    if (reader->flags.end > 0)
        return;
    Text cell = cell_text(rows, row, reader->category_column);
    add_label(reader, item, add_cell(reader->listed.categories, cell),
              read_votes(rows, row, reader->votes_column));
}

static void add_rows(Reader *reader, const Rows *rows, uint32_t first)
{
    size_t count = rows->count - first;
    uint32_t *chosen = allocate(count, 2 * sizeof *chosen), *items = chosen + count;
    for (uint32_t i = 0; i < count; i++)
        chosen[i] = first + i;
    reader->without_id +=
        chosen_ids(rows, reader->item_column, chosen, count, reader->listed.items, items);
    for (size_t i = 0; i < count; i++)
        if (items[i] != NO_NAME)
            add_row(reader, rows, chosen[i], items[i]);
    free(chosen);
}

// Without names to go by, as in MovieLens' movies.dat: the column with most cells such as A|B.
static size_t find_column_of_lists(const Rows *sample, size_t item_column)
{
    size_t best = NO_COLUMN, most = 0;
    for (size_t column = 0; column < table_width(sample->table); column++) {
        size_t lists = 0;
        for (size_t row = 0; column != item_column && row < sample->count; row++) {
            Text cell = cell_text(sample, row, column);
            lists += cell.length > 0 && memchr(cell.bytes, '|', cell.length);
        }
        if (lists > most) {
            most = lists;
            best = column;
        }
    }
    if (10 * most < sample->count || best == NO_COLUMN) // a title may hold a bar too
        table_fail_unassigned(sample->table);
    return best;
}

// Flags are looked for where neither the user nor a name says which column holds the categories.
static void look_for_flags(Reader *reader, Table *table)
{
    size_t category = reader->category_column;
    if (category != NO_COLUMN && (table_column_is_chosen(table, CATEGORY) ||
                                  table_column_is_called(table, category, CATEGORY_COLUMNS)))
        return;
    const Rows *sample = table_sample(table);
    Flags flags = reader->flags = find_flags(sample, reader->item_column);
    if (flags.end == 0 && category == NO_COLUMN)
        reader->category_column = find_column_of_lists(sample, reader->item_column);
    if (flags.end == 0)
        return;
    reader->category_column = NO_COLUMN;
    reader->flag_cells = allocate(flags.end, sizeof *reader->flag_cells);
    for (size_t column = flags.first; column < flags.end; column++) {
        char *name = flag_category(sample, flags, column);
        reader->flag_cells[column] = names_add(reader->listed.categories, text_of(name));
        free(name);
    }
    note_at(table_file(table), 0, "columns %zu to %zu are read as flags, one for each category",
            flags.first + 1, flags.end);
}

// The choice goes without saying if just this column is plainly called a category.
static void note_doubtful_column(const Table *table, size_t column)
{
    if (column == NO_COLUMN || table_width(table) <= 2 || table_is_own(table) ||
        table_column_is_chosen(table, CATEGORY))
        return;
    size_t plain = 0;
    for (size_t other = 0; other < table_width(table); other++)
        plain += table_column_is_called(table, other, PLAIN_CATEGORY_COLUMNS);
    if (plain == 1 && table_column_is_called(table, column, PLAIN_CATEGORY_COLUMNS))
        return;
    Text name = table_header(table, column);
    note_at(table_file(table), 0,
            "the categories are taken from column %zu%s%.*s; --label-columns category=COLUMN "
            "chooses another",
            column + 1, name.length ? ", " : "", SHOWN(name));
}

static LabelColumn describe_column(const Reader *reader, const Table *table, Reading how)
{
    if (reader->category_column == NO_COLUMN)
        return (LabelColumn){table_file(table), text_of(""), .split = "none"};
    LabelColumn column = {table_file(table), table_header(table, reader->category_column),
                          how.split, CELLS_UNKNOWN};
    if (reader->listed.is_exact || is_usual_name("tune title", column.column))
        column.kind = CELLS_TITLES;
    else if (text_is(table_header(table, reader->item_column), "item") &&
             (text_is(column.column, "category") || text_is(column.column, "label")))
        column.kind =
            table_is_own(table) && text_is(column.column, "label") ? CELLS_OWN : CELLS_MAY_BE_OWN;
    return column;
}

static void read_provenance(LabelRows *listed, Table *table)
{
    size_t column = table_find_column(table, "provenance");
    if (column == NO_COLUMN || table_find_column(table, "category") == NO_COLUMN)
        return;
    const Rows *sample = table_sample(table);
    listed->is_exact = true;
    listed->are_found = sample->count > 0 && text_is(cell_text(sample, 0, column), "found");
}

// Puts each cell's categories in its place.
static void expand_cells(LabelRows *listed, LabelColumn column)
{
    if (listed->count == 0)
        return;
    CellLabels parts = labels_of_cells(listed->categories, column);
    size_t count = 0;
    for (const ListedLabel *row = listed->labels; row < listed->labels + listed->count; row++)
        count += parts.start[(uint32_t)row->pair + 1] - parts.start[(uint32_t)row->pair];
    ListedLabel *labels = allocate(count, sizeof *labels), *next = labels;
    for (const ListedLabel *row = listed->labels; row < listed->labels + listed->count; row++) {
        uint32_t cell = (uint32_t)row->pair;
        for (size_t i = parts.start[cell]; i < parts.start[cell + 1]; i++)
            *next++ = (ListedLabel){(row->pair & HIGH_HALF) | parts.of[i], row->votes};
    }
    free(listed->labels);
    names_free(listed->categories);
    listed->labels = labels;
    listed->count = count;
    listed->categories = parts.names;
    free(parts.start);
    free(parts.of);
}

LabelRows read_label_rows(const char *path, Reading how, const Names *known_items)
{
    if (how.split && !*how.split)
        fail_usage("--split takes the mark between two labels, such as ',', or none");
    Layout layout = {
        .kind = "labels",
        .roles = {{"item", .usual = USUAL_LABELLED},
                  {"category", .usual = CATEGORY_COLUMNS},
                  {"votes", .usual = "votes count tagcount weight tagweight n frequency",
                   .need = ROLE_ONLY_BY_NAME, .numeric = true}},
        .columns = how.columns,
        .option = "--label-columns",
        .known_items = known_items,
        .is_side_table = true,
        .may_lack_columns = true,
    };
    Table *table = table_open(path, how, &layout);
    Reader reader = {
        {table_file(table), .items = names_new(), .categories = names_new()},
        .item_column = table_column(table, ITEM),
        .category_column = table_column(table, CATEGORY),
        .votes_column = how.min_votes ? table_column(table, VOTES) : NO_COLUMN,
    };
    read_provenance(&reader.listed, table);
    look_for_flags(&reader, table);
    note_doubtful_column(table, reader.category_column);
    uint32_t first = reader.flags.first_row_names;
    for (const Rows *rows = NULL; (rows = table_next(table)); first = 0)
        add_rows(&reader, rows, first);
    LabelRows *listed = &reader.listed;
    if (reader.without_id)
        note_at(listed->file, 0, "left out %zu row%s without an item", reader.without_id,
                plural(reader.without_id));

    LabelColumn column = describe_column(&reader, table, how);
    listed->is_report = listed->is_exact ||
                        (column.kind == CELLS_OWN && listed->count == names_count(listed->items));
    expand_cells(listed, column);
    if (listed->count == 0)
        fail_at(listed->file, 0, "no row has a category; check --label-columns");
    listed->column = text_copy(untyped_name(column.column));
    table_close(table);
    free(reader.flag_cells);
    return *listed;
}
