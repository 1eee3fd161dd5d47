#include "tables/join.h"

#include "base/memory.h"
#include "names/matcher.h"

#include <stdlib.h>

SheetIndex index_sheet(const Sheet *sheet, size_t column)
{
    SheetIndex index = {sheet, column, .ids = names_new()};
    index.id_of = sheet_column_ids(sheet, column, index.ids);
    index.first = allocate(names_count(index.ids), sizeof *index.first);
    index.next = allocate(sheet->rows, sizeof *index.next);
    for (size_t id = 0; id < names_count(index.ids); id++)
        index.first[id] = NO_ROW;
    for (size_t row = sheet->rows; row-- > 0;) {
        index.next[row] = index.first[index.id_of[row]];
        index.first[index.id_of[row]] = row;
    }
    return index;
}

uint32_t *match_ids(const char *file, const Names *ids, const Names *listed, bool may_miss,
                    const char *option)
{
    uint32_t *matches = match_names(ids, listed);
    // An empty cell is no id.
    uint32_t blank = names_find(ids, text_of(""));
    size_t count = names_count(ids) - (blank != NO_NAME), missing = 0, example = 0;
    for (size_t id = 0; id < names_count(ids); id++)
        if (matches[id] == NO_NAME && id != blank && missing++ == 0)
            example = id;
    if (missing == count && count > 0 && !may_miss)
        fail_at(file, 0,
                "no id matches: here they look like '%.*s', in the input like '%.*s'; check %s",
                SHOWN(names_get(listed, 0)), SHOWN(names_get(ids, example)), option);
    note_loose_matches(file, ids, listed, matches);
    if (missing > 0)
        note_at(file, 0, "%zu of %zu ids are not listed, such as '%.*s'", missing, count,
                SHOWN(names_get(ids, example)));
    return matches;
}

// Readers of matrices refuse a column name that repeats.
static void write_joined_header(Writer *out, const Sheet *left, const char *const *added,
                                size_t count, size_t skipped)
{
    Names *taken = sheet_column_names(left);
    for (size_t column = 0; column < left->width; column++)
        write_string(out, left->header[column]);
    for (size_t i = 0; i < count; i++) {
        if (i == skipped)
            continue;
        const char *name = added[i];
        for (size_t copy = 2; names_find(taken, text_of(name)) != NO_NAME; copy++)
            name = format_string("%s_%zu", added[i], copy);
        names_add(taken, text_of(name));
        write_string(out, name);
    }
    end_row(out);
}

typedef struct {
    const SheetIndex *left, *right;
    const uint32_t *matches;
    Text fill;
} Join;

static void write_merged(Writer *out, const SheetIndex *right, size_t first, size_t column)
{
    const Sheet *sheet = right->sheet;
    Text cell = sheet_cell(sheet, first, column);
    Buffer merged = {0};
    bool differ = false;
    for (size_t row = first; row != NO_ROW; row = right->next[row]) {
        Text other = sheet_cell(sheet, row, column);
        differ |= !text_equal(cell, other);
        buffer_add(&merged, text_of(row == first ? "" : "|"));
        buffer_add(&merged, other);
    }
    write_name(out, differ ? buffer_text(&merged) : cell);
    free(merged.bytes);
}

static void write_joined_row(const void *context, size_t row, Writer *out)
{
    const Join *join = context;
    const SheetIndex *right = join->right;
    write_cells(out, sheet_row_text(join->left->sheet, row));
    uint32_t id = join->matches[join->left->id_of[row]];
    size_t first = id == NO_NAME ? NO_ROW : right->first[id];
    if (first != NO_ROW && right->next[first] == NO_ROW) {
        Text cells = sheet_row_text(right->sheet, first);
        Text key = sheet_cell(right->sheet, first, right->column);
        write_cells(out, text_between(cells.bytes, key.bytes));
        write_cells(out, text_between(key.bytes + key.length + 1, cells.bytes + cells.length));
    } else {
        for (size_t column = 0; column < right->sheet->width; column++) {
            if (column != right->column && first == NO_ROW)
                write_name(out, join->fill);
            else if (column != right->column)
                write_merged(out, right, first, column);
        }
    }
    end_row(out);
}

void write_joined(Writer *out, const SheetIndex *left, const SheetIndex *right,
                  const uint32_t *matches, Text fill)
{
    write_joined_header(out, left->sheet, (const char *const *)right->sheet->header,
                        right->sheet->width, right->column);
    write_sheet_rows(out, left->sheet, write_joined_row, &(Join){left, right, matches, fill});
}

typedef struct {
    const SheetIndex *index;
    const Labels *labels;
} Labelled;

static void write_labelled_row(const void *context, size_t row, Writer *out)
{
    const Labelled *labelled = context;
    const Labels *labels = labelled->labels;
    write_cells(out, sheet_row_text(labelled->index->sheet, row));
    uint32_t item = labelled->index->id_of[row];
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
    const char *name =
        sheet_column(left->sheet, text_of("category")) == NO_COLUMN ? "category" : "label";
    write_joined_header(out, left->sheet, &name, 1, NO_COLUMN);
    write_sheet_rows(out, left->sheet, write_labelled_row, &(Labelled){left, labels});
}
