#include "tables/label_rows.h"

#include "base/memory.h"
#include "base/sort.h"
#include "sniff/flags.h"
#include "sniff/label_cells.h"
#include "sniff/label_columns.h"
#include "sniff/usual_names.h"
#include "tables/table.h"
#include "tsv/cells.h"
#include "tsv/numbers.h"

#include <stdlib.h>

// The rows so far, each with a whole cell in place of a category.
typedef struct {
    LabelRows listed;
    size_t capacity, without_id, denied;
    size_t item_column, category_column;
    bool needs_votes;
    FlagColumns flags;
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

static double read_votes(const Rows *rows, size_t row)
{
    size_t column = table_column(rows->table, LABEL_VOTES);
    if (column == NO_COLUMN)
        return 1;
    if (is_undefined(cell_text(rows, row, column)))
        return 0;
    return table_column_is_called(rows->table, column, "weight tagweight")
               ? cell_number(rows, row, column)
               : (double)cell_count(rows, row, column);
}

static void add_flagged(Reader *reader, const Rows *rows, size_t row, uint32_t item)
{
    for (size_t column = reader->flags.first; column < reader->flags.end; column++) {
        Text cell = cell_text(rows, row, column);
        Flag flag = column == reader->item_column ? FLAG_UNSET : flag_of(cell);
        if (flag >= FLAG_QUANTITY)
            fail_row(
                rows, row,
                "'%.*s' in column %zu is neither 0 nor 1; correct it, or keep just the ids and "
                "the categories with kin-select --cols",
                SHOWN(cell), column + 1);
        if (flag == FLAG_SET)
            add_label(
                reader, item,
                names_add(reader->listed.categories, text_of(reader->flags.categories[column])), 1);
    }
}

static void add_rows(Reader *reader, const Rows *rows)
{
    uint32_t *items = allocate(rows->count, sizeof *items);
    reader->without_id +=
        chosen_ids(rows, reader->item_column, NULL, rows->count, reader->listed.items, items);
    size_t votes = table_column(rows->table, LABEL_VOTES);
    for (size_t row = 0; row < rows->count; row++) {
        if (items[row] == NO_NAME)
            continue;
        if (reader->category_column == NO_COLUMN)
            add_flagged(reader, rows, row, items[row]);
        else if (votes != NO_COLUMN && flag_of(cell_text(rows, row, votes)) == FLAG_UNSET)
            reader->denied++;
        else
            add_label(
                reader, items[row],
                add_cell(reader->listed.categories, cell_text(rows, row, reader->category_column)),
                reader->needs_votes ? read_votes(rows, row) : 1);
    }
    free(items);
}

static LabelColumn describe_column(const Reader *reader, const Table *table, Reading how)
{
    LabelColumn column = {table_file(table), table_header(table, reader->category_column),
                          reader->flags.end ? "none" : how.split, CELLS_UNKNOWN};
    if (reader->listed.is_exact || is_usual_name("tune title", column.column))
        column.kind = CELLS_TITLES;
    else if (table_is_own(table) && text_is(table_header(table, reader->item_column), "item") &&
             text_is(column.column, "label"))
        column.kind = CELLS_OWN;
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
    FlagColumns flags = {0};
    Layout layout = labels_layout(&flags);
    layout.columns = how.columns;
    layout.known_items = known_items;
    Table *table = table_open(path, how, &layout);
    Reader reader = {
        {table_file(table), .items = names_new(), .categories = names_new()},
        .item_column = table_column(table, LABEL_ITEM),
        .category_column = table_column(table, LABEL_CATEGORY),
        .needs_votes = how.min_votes > 0,
        .flags = flags,
    };
    read_provenance(&reader.listed, table);
    reader.listed.is_chosen = table_column_is_chosen(table, LABEL_CATEGORY);
    for (const Rows *rows = NULL; (rows = table_next(table));)
        add_rows(&reader, rows);
    LabelRows *listed = &reader.listed;
    if (reader.without_id)
        note_at(listed->file, 0, "left out %zu row%s without an item", reader.without_id,
                plural(reader.without_id));
    if (reader.denied)
        note_at(listed->file, 0,
                "left out %zu row%s with no votes; --label-columns votes=none keeps them",
                reader.denied, plural(reader.denied));

    LabelColumn column = describe_column(&reader, table, how);
    listed->are_found |= !listed->is_exact && are_named_as_groups(listed->categories);
    listed->is_report = listed->is_exact ||
                        (column.kind == CELLS_OWN && listed->count == names_count(listed->items));
    expand_cells(listed, column);
    if (listed->count == 0)
        fail_at(listed->file, 0, "no row has a category; check --label-columns");
    listed->column = text_copy(untyped_name(column.column));
    table_close(table);
    while (flags.end > 0)
        free(flags.categories[--flags.end]);
    free(flags.categories);
    return *listed;
}
