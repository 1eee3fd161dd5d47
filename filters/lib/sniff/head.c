#include "sniff/head.h"

#include "base/memory.h"

#include <stdlib.h>

static void split_next(Head *head)
{
    // Room for all at once, so that no cell ever moves.
    if (!head->unquoted.bytes)
        buffer_room(&head->unquoted, head->text.length);
    const char *start = head->text.bytes + head->bytes_split;
    HeadRow *row = allocate(1, sizeof *row);
    const char *next = split_row(head->dialect, start, head->text.bytes + head->text.length,
                                 &row->cells, &head->unquoted);
    row->text = text_between(start, next);
    row->line = head->lines_split + 1;
    head->bytes_split += row->text.length;
    head->lines_split += row->cells.lines;
    if (filled_width(&row->cells) == 0) {
        free(row->cells.cells);
        free(row);
        return;
    }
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

void head_free(Head *head)
{
    for (size_t i = 0; i < head->count; i++) {
        free(head->rows[i]->cells.cells);
        free(head->rows[i]);
    }
    free(head->rows);
    free(head->unquoted.bytes);
}
