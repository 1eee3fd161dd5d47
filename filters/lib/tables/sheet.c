#include "tables/sheet.h"

#include "base/memory.h"
#include "base/threads.h"
#include "base/unicode.h"
#include "names/matcher.h"
#include "tables/table.h"
#include "tsv/cells.h"
#include "tsv/numbers.h"

#include <stdlib.h>

enum { CELLS_PER_TASK = 1 << 15 };

Sheet sheet_for(const Table *table)
{
    Sheet sheet = {.file = table_file(table), .width = table_width(table)};
    sheet.header = allocate(sheet.width, sizeof *sheet.header);
    for (size_t column = 0; column < sheet.width; column++)
        sheet.header[column] = text_copy(table_header(table, column));
    sheet.starts = grow(NULL, &sheet.capacity, 1, sizeof *sheet.starts);
    sheet.starts[0] = 0;
    return sheet;
}

static void add_cell(Buffer *text, Text cell)
{
    char *room = buffer_room(text, cell.length + 1 + NAME_PADDING);
    if (cell.length > 0)
        memcpy(room, cell.bytes, cell.length);
    room[cell.length] = '\t';
    text->length += cell.length + 1;
}

// A decimal comma is one only beside semicolons, and cells go on between tabs.
static bool needs_decimal_point(const Sheet *sheet, const Rows *rows, size_t row, size_t column)
{
    const char *name = sheet->header[column];
    return table_schema(rows->table)->dialect.separator == ';' && column > 0 &&
           !holds_items(name) && !holds_categories(name) && is_number(cell_text(rows, row, column));
}

// The cells after the first, if they stand in the file just as a sheet holds them: between tabs,
// trimmed, and in printable ASCII. That spares a look at each number of a matrix.
VECTORISED static bool find_plain_rest(const Rows *rows, size_t row, size_t width, Text *rest)
{
    const int32_t *before = rows->before + row * rows->stride;
    const int32_t *after = rows->after + row * rows->stride;
    if (width < 2 || rows->text[before[1]] != '\t')
        return false;
    int32_t gaps = 0; // left by quotes
    for (size_t column = 1; column < width; column++)
        gaps |= before[column] - after[column - 1];
    if (gaps)
        return false;
    *rest = text_between(rows->text + before[1] + 1, rows->text + after[width - 1]);
    const signed char *at = (const signed char *)rest->bytes, *end = at + rest->length;
    uint8_t is_odd = end[-1] == ' ';
    for (; at < end; at++)
        is_odd |= (uint8_t)(((*at < ' ') & (*at != '\t')) | (*at == 0x7f) |
                            ((*at == ' ') & ((at[-1] == '\t') | (at[1] == '\t'))));
    return !is_odd;
}

void sheet_add_row(Sheet *sheet, const Rows *rows, size_t row)
{
    Text rest = {0};
    bool is_plain = find_plain_rest(rows, row, sheet->width, &rest);
    for (size_t column = 0; column < (is_plain ? 1 : sheet->width); column++) {
        Text cell = cell_text(rows, row, column);
        char *normal = is_plain_latin_name(cell) ? NULL : cell_string(rows, row, column);
        size_t start = sheet->text.length;
        add_cell(&sheet->text, normal ? text_of(normal) : cell);
        free(normal);
        if (needs_decimal_point(sheet, rows, row, column)) {
            cell_number(rows, row, column); // refuses what may be a thousands separator
            char *comma = memchr(sheet->text.bytes + start, ',', sheet->text.length - start);
            if (comma)
                *comma = '.';
        }
    }
    if (is_plain)
        add_cell(&sheet->text, rest);
    sheet->rows++;
    sheet->starts = grow(sheet->starts, &sheet->capacity, sheet->rows + 1, sizeof *sheet->starts);
    sheet->starts[sheet->rows] = sheet->text.length;
}

static void add_rows(void *context, const Rows *rows)
{
    Sheet *sheet = context;
    size_t before = sheet->text.length;
    for (size_t row = 0; row < rows->count; row++)
        sheet_add_row(sheet, rows, row);
    expect_more(sheet->text.bytes, before, sheet->text.length, sheet->text.capacity);
}

Sheet read_sheet(const char *path, Reading how, const Layout *layout)
{
    Table *table = table_open(path, how, layout);
    Sheet sheet = sheet_for(table);
    table_scan(table, NULL, add_rows, &sheet);
    table_close(table);
    return sheet;
}

void sheet_free(Sheet *sheet)
{
    for (size_t column = 0; column < sheet->width; column++)
        free(sheet->header[column]);
    free(sheet->header);
    free(sheet->text.bytes);
    free(sheet->starts);
    *sheet = (Sheet){0};
}

Text sheet_row_text(const Sheet *sheet, size_t row)
{
    return text_between(sheet->text.bytes + sheet->starts[row],
                        sheet->text.bytes + sheet->starts[row + 1]);
}

Text sheet_cell(const Sheet *sheet, size_t row, size_t column)
{
    Text rest = sheet_row_text(sheet, row), cell = {0};
    for (size_t passed = 0; passed <= column; passed++)
        text_split(&rest, '\t', &cell);
    return cell;
}

uint32_t *sheet_column_ids(const Sheet *sheet, size_t column, Names *names)
{
    uint32_t *ids = allocate(sheet->rows, sizeof *ids);
    Text cells[NAME_BATCH];
    for (size_t first = 0; first < sheet->rows; first += NAME_BATCH) {
        size_t count = MIN(NAME_BATCH, sheet->rows - first);
        for (size_t i = 0; i < count; i++)
            cells[i] = sheet_cell(sheet, first + i, column);
        names_find_padded(names, cells, count, ids + first);
        for (size_t i = 0; i < count; i++)
            if (ids[first + i] == NO_NAME)
                ids[first + i] = names_add(names, cells[i]);
        if (first == 0 && column == 0 && names_count(names) == count) // as a matrix's ids are
            names_reserve(names, sheet->rows);
    }
    return ids;
}

size_t sheet_column(const Sheet *sheet, Text name)
{
    for (size_t column = 0; column < sheet->width; column++)
        if (text_is(name, sheet->header[column]))
            return column;
    return NO_COLUMN;
}

Names *sheet_column_names(const Sheet *sheet)
{
    Names *names = names_new();
    for (size_t column = 0; column < sheet->width; column++)
        names_add(names, text_of(sheet->header[column]));
    return names;
}

size_t sheet_id_column(const Sheet *sheet, const char *typed)
{
    if (!typed) {
        size_t column = sheet_column(sheet, text_of("item"));
        return column == NO_COLUMN ? 0 : column;
    }
    Names *names = sheet_column_names(sheet);
    size_t column = sheet_column(sheet, names_get(names, require_name(names, typed, "column")));
    names_free(names);
    return column;
}

bool holds_items(const char *column_name)
{
    return text_is_among(text_of(column_name), "item item1 item2 neighbour explained piece");
}

bool holds_categories(const char *column_name)
{
    return text_is_among(text_of(column_name), "category category1 category2 label suggestion");
}

typedef struct {
    const Sheet *sheet;
    size_t rows_per_task;
    SheetRowWriter *write;
    const void *context;
} Writing;

static void write_some_rows(void *context, size_t task, Writer *part)
{
    const Writing *writing = context;
    size_t end = MIN((task + 1) * writing->rows_per_task, writing->sheet->rows);
    for (size_t row = task * writing->rows_per_task; row < end; row++)
        writing->write(writing->context, row, part);
}

void write_cells(Writer *out, Text cells)
{
    if (cells.length == 0)
        return;
    cells.length--;
    // Only a quote is spelt otherwise, so cells without one can pass for a single name.
    if (!text_has(cells, '"'))
        write_name(out, cells);
    else
        for (Text cell; text_split(&cells, '\t', &cell);)
            write_name(out, cell);
}

void write_sheet_rows(Writer *out, const Sheet *sheet, SheetRowWriter *write, const void *context)
{
    Writing writing = {sheet, CELLS_PER_TASK / sheet->width + 1, write, context};
    write_in_parallel(out, sheet->rows / writing.rows_per_task + 1, write_some_rows, &writing);
}
