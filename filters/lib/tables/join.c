#include "tables/join.h"

#include "base/memory.h"
#include "names/matcher.h"

#include <stdlib.h>

SheetIndex index_sheet(const Sheet *sheet, size_t column)
{
    SheetIndex index = {sheet, column, names_new(), allocate(sheet->rows, sizeof(size_t)),
                        allocate(sheet->rows, sizeof(size_t))};
    size_t *last = allocate(sheet->rows, sizeof *last);
    for (size_t row = 0; row < sheet->rows; row++) {
        size_t known = names_count(index.ids);
        uint32_t id = names_add(index.ids, sheet_cell(sheet, row, column));
        if (id == known)
            index.first[id] = row;
        else
            index.next[last[id]] = row;
        index.next[row] = NO_ROW;
        last[id] = row;
    }
    free(last);
    return index;
}

void sheet_index_free(SheetIndex *index)
{
    names_free(index->ids);
    free(index->first);
    free(index->next);
}

uint32_t *match_ids(const char *file, const Names *ids, const Names *listed, bool may_miss,
                    const char *option)
{
    uint32_t *matches = match_names(ids, listed);
    size_t count = names_count(ids), missing = 0, example = 0;
    for (size_t id = count; id-- > 0;) {
        missing += matches[id] == NO_NAME;
        example = matches[id] == NO_NAME ? id : example;
    }
    if (missing == count && count > 0 && !may_miss)
        fail_at(file, 0,
                "no id matches: here they look like '%.*s', in the input like '%.*s'; check %s",
                SHOWN(names_get(listed, 0)), SHOWN(names_get(ids, 0)), option);
    note_loose_matches(file, ids, listed, matches);
    if (missing > 0)
        note_at(file, 0, "%zu of %zu ids are not listed, such as '%.*s'", missing, count,
                SHOWN(names_get(ids, example)));
    return matches;
}

static void write_cells(Writer *out, const Text *cells, size_t count)
{
    for (size_t column = 0; column < count; column++)
        write_name(out, cells[column]);
}

// Returns the names that are then taken.
static Names *write_left_header(Writer *out, const Sheet *sheet)
{
    for (size_t column = 0; column < sheet->width; column++)
        write_string(out, sheet->header[column]);
    return sheet_column_names(sheet);
}

// Readers of matrices refuse a column name that repeats.
static void write_new_name(Writer *out, const char *wanted, Names *taken)
{
    char *name = text_copy(text_of(wanted));
    for (size_t copy = 2; names_find(taken, text_of(name)) != NO_NAME; copy++) {
        free(name);
        name = format_string("%s_%zu", wanted, copy);
    }
    names_add(taken, text_of(name));
    write_string(out, name);
    free(name);
}

typedef struct {
    const SheetIndex *left, *right;
    const uint32_t *matches;
    const Labels *labels;
    Text fill;
} Joining;

static void write_merged(Writer *out, const SheetIndex *right, size_t first, size_t column)
{
    Text cell = sheet_cell(right->sheet, first, column);
    Buffer merged = {0};
    bool differ = false;
    for (size_t row = first; row != NO_ROW; row = right->next[row]) {
        Text other = sheet_cell(right->sheet, row, column);
        differ |= !text_equal(cell, other);
        buffer_add(&merged, text_of(row == first ? "" : "|"));
        buffer_add(&merged, other);
    }
    write_name(out, differ ? buffer_text(&merged) : cell);
    free(merged.bytes);
}

static void write_joined_row(const void *context, size_t row, const Text *cells, Writer *out)
{
    (void)row;
    const Joining *joining = context;
    const SheetIndex *right = joining->right;
    write_cells(out, cells, joining->left->sheet->width);
    uint32_t id = joining->matches[names_find(joining->left->ids, cells[joining->left->column])];
    size_t first = id == NO_NAME ? NO_ROW : right->first[id];
    Text rest = first == NO_ROW ? (Text){0} : sheet_row_text(right->sheet, first);
    for (size_t column = 0; column < right->sheet->width; column++) {
        Text cell = joining->fill;
        text_split(&rest, '\t', &cell);
        if (column == right->column)
            continue;
        if (first != NO_ROW && right->next[first] != NO_ROW)
            write_merged(out, right, first, column);
        else
            write_name(out, cell);
    }
    end_row(out);
}

void write_joined(Writer *out, const SheetIndex *left, const SheetIndex *right,
                  const uint32_t *matches, Text fill)
{
    Names *taken = write_left_header(out, left->sheet);
    for (size_t column = 0; column < right->sheet->width; column++)
        if (column != right->column)
            write_new_name(out, right->sheet->header[column], taken);
    end_row(out);
    names_free(taken);
    write_sheet_rows(out, left->sheet, write_joined_row,
                     &(Joining){left, right, matches, .fill = fill});
}

static void write_labelled_row(const void *context, size_t row, const Text *cells, Writer *out)
{
    (void)row;
    const Joining *joining = context;
    const Labels *labels = joining->labels;
    write_cells(out, cells, joining->left->sheet->width);
    uint32_t item = names_find(labels->items, cells[joining->left->column]);
    Buffer cell = {0};
    for (size_t i = 0; i < labels_count(labels, item); i++) {
        buffer_add(&cell, text_of(i ? "|" : ""));
        buffer_add(&cell, names_get(labels->categories, labels_of(labels, item)[i]));
    }
    write_name(out, buffer_text(&cell));
    end_row(out);
    free(cell.bytes);
}

void write_labelled(Writer *out, const SheetIndex *left, const Labels *labels)
{
    Names *taken = write_left_header(out, left->sheet);
    write_new_name(out, names_find(taken, text_of("category")) == NO_NAME ? "category" : "label",
                   taken);
    end_row(out);
    names_free(taken);
    write_sheet_rows(out, left->sheet, write_labelled_row, &(Joining){left, .labels = labels});
}
