#include "sniff/head.h"

#include "base/memory.h"
#include "sniff/separator.h"

#include <stdlib.h>

static void split_next(Head *head)
{
    // Room for all at once, so that no cell ever moves.
    if (!head->unquoted.bytes)
        buffer_room(&head->unquoted, head->text.length);
    const char *start = head->text.bytes + head->bytes_split;
    Cells *cells = &head->latest;
    const char *next = split_row(head->dialect, start, head->text.bytes + head->text.length, cells,
                                 &head->unquoted);
    size_t line = head->lines_split + 1;
    head->bytes_split += (size_t)(next - start);
    head->lines_split += cells->lines;
    bool is_passed = is_remark(head->dialect, cells);
    head->remarks += is_passed;
    if (is_passed || filled_width(cells) == 0 ||
        (start == head->text.bytes && stated_separator(head->text)))
        return;
    // A row's cells follow it, in one allocation.
    HeadRow *row = allocate(1, sizeof *row + cells->count * sizeof(Text));
    *row = (HeadRow){*cells, text_between(start, next), line, head->remarks};
    row->cells.cells = memcpy(row + 1, cells->cells, cells->count * sizeof(Text));
    head->rows = grow(head->rows, &head->capacity, head->count + 1, sizeof(HeadRow *));
    head->rows[head->count++] = row;
}

const HeadRow *head_row(Head *head, size_t index)
{
    index += head->passed;
    while (head->count <= index && head->bytes_split < head->text.length)
        split_next(head);
    return index < head->count ? head->rows[index] : NULL;
}

Text head_cell(Head *head, size_t index, size_t column)
{
    const HeadRow *row = head_row(head, index);
    return row && column < row->cells.count ? row->cells.cells[column] : text_of("");
}

size_t head_rows(Head *head, size_t most)
{
    head_row(head, MIN(most, head->text.length));
    return MIN(most, head->count - head->passed);
}

size_t head_sample(Head *head)
{
    enum { CELLS = 4000, FEWEST_ROWS = 3 };
    return head_rows(head, MAX(FEWEST_ROWS, CELLS / head->dialect->width));
}

Names *head_values(Head *head, RoleColumns field, size_t rows)
{
    Names *values = names_new();
    Buffer value = {0};
    for (size_t row = 0; row < rows; row++, value.length = 0) {
        for (size_t part = 0; part < field.count; part++) {
            buffer_add(&value, text_of(part ? "\t" : ""));
            buffer_add(&value, head_cell(head, row, field.columns[part]));
        }
        names_add(values, buffer_text(&value));
    }
    free(value.bytes);
    return values;
}

size_t count_values(Head *head, RoleColumns field, size_t rows)
{
    Names *values = head_values(head, field, rows);
    size_t count = names_count(values);
    names_free(values);
    return count;
}

void start_data_at(Schema *schema, Head *head, size_t index)
{
    const HeadRow *row = head_row(head, index);
    schema->bytes_before = row ? (size_t)(row->text.bytes - head->text.bytes) : head->bytes_split;
    schema->lines_before = row ? row->line - 1 : head->lines_split;
    schema->remarks_before = row ? row->remarks_before : head->remarks;
}

void head_free(Head *head)
{
    while (head->count > 0)
        free(head->rows[--head->count]);
    free(head->latest.cells);
    free(head->header.cells);
    free(head->rows);
    free(head->unquoted.bytes);
}
