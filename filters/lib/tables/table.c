// Opens a table and hands out its rows, a block of text at a time.
#include "base/limits.h"
#include "base/memory.h"
#include "tables/table_parts.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

// A block and its cells should fit a core's own cache.
enum { BLOCK_BYTES = 1 << 17, HEAD_BYTES = 1 << 18, HEAD_LINES = 3 };

static void read_until(Table *table, Buffer *buffer, size_t length)
{
    if (table->at_end || buffer->length >= length)
        return;
    size_t wanted = length - buffer->length;
    size_t count = source_read(table->source, buffer_room(buffer, wanted + BLOCK_PADDING), wanted);
    buffer->length += count;
    table->at_end = count < wanted;
}

// Reads until there are a few whole lines, and returns them.
static Text first_lines(Table *table)
{
    for (size_t length = HEAD_BYTES;; length *= 2) {
        read_until(table, &table->unread, length);
        const char *start = table->unread.bytes, *end = start + table->unread.length, *at = start;
        size_t lines = 0;
        while (lines < HEAD_LINES && at < end) {
            const char *stop = line_end(at, end);
            if (stop - at > MAX_LINE_BYTES)
                fail_at(table->file, lines + 1, LINE_TOO_LONG);
            lines += stop < end;
            at = next_line(stop, end);
        }
        if (table->at_end)
            return text_between(start, end);
        if (lines == HEAD_LINES) {
            while (end > at && !is_line_end(end[-1]))
                end--;
            return text_between(start, end);
        }
    }
}

Table *table_open(const char *path, Reading how, const Layout *layout)
{
    Table *table = allocate(1, sizeof *table);
    table->file = source_name(path);
    table->layout = layout ? *layout : (Layout){.kind = "rows"};
    table->how = how;
    table->encoding_advice =
        !how.encoding_is_for_labels
            ? NOT_UTF8
            : "the text is not UTF-8; convert it with iconv, as --encoding is for the labels";
    table->source = source_open(path, how.encoding);
    pthread_mutex_init(&table->source_lock, NULL);
    table->turns = allocate(1, sizeof *table->turns);
    *table->turns = TURNS_START;

    size_t skipped = read_head(table, first_lines(table));
    table->unread.length -= skipped;
    memmove(table->unread.bytes, table->unread.bytes + skipped, table->unread.length);
    return table;
}

static void free_block(Block *block)
{
    free(block->before);
    free(block->after);
    free(block->text.bytes);
    free(block->unquoted.bytes);

    free(block->row_line);
    free(block->breaks);
    free(block->careful.cells);
}

void table_close(Table *table)
{
    for (size_t column = 0; table->header && column < table->dialect.width; column++) {
        free(table->header[column]);
        free((char *)table->header_cells[column].bytes);
    }
    free(table->header);
    free(table->contents);
    free(table->has_decimal_commas);
    free(table->header_cells);
    free_block(&table->current);
    source_close(table->source);
    free(table->unread.bytes);
    free(table->turns);
    free(table);
}

const char *table_file(const Table *table)
{
    return table->file;
}

size_t table_width(const Table *table)
{
    return table->dialect.width;
}

Text table_header(const Table *table, size_t column)
{
    return text_of(table->header && column < table->dialect.width ? table->header[column] : "");
}

size_t table_column(const Table *table, size_t role)
{
    return table->role_column[role];
}

bool table_column_is_chosen(const Table *table, size_t role)
{
    return table->is_chosen[role] && table->role_column[role] != NO_COLUMN;
}

unsigned table_contents(const Table *table, size_t column)
{
    return table->contents[column];
}

// The number of a line of this block, which is known once the blocks before it are done. Waiting
// for them also makes the first error in the file the one that is reported.
static size_t line_number(const Table *table, const Block *block, size_t line_in_block)
{
    turn_await(table->turns, block->number);
    return table->lines_done + line_in_block + 1;
}

void fail_row(const Rows *rows, size_t row, const char *format, ...)
{
    const Block *block = (const Block *)rows;
    char message[2048];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    fail_at(rows->table->file,
            line_number(rows->table, block, block->is_regular ? row : block->row_line[row]), "%s",
            message);
}

// Gives the block the next whole rows of text. False at the end of the input.
static bool fill_block(Table *table, Block *block)
{
    pthread_mutex_lock(&table->source_lock);
    Buffer *text = &block->text;
    text->length = 0;
    buffer_add(text, buffer_text(&table->unread));
    block->number = table->blocks_read;

    size_t whole = 0;
    for (size_t length = BLOCK_BYTES; whole == 0 && (text->length || !table->at_end); length *= 2) {
        if (text->length > MAX_LINE_BYTES)
            fail_at(table->file, line_number(table, block, 0), LINE_TOO_LONG);
        read_until(table, text, MIN(length, MAX_LINE_BYTES + 2));
        whole = table->at_end ? text->length : whole_rows(&table->dialect, buffer_text(text));
    }
    table->unread.length = 0;
    buffer_add(&table->unread, (Text){text->bytes + whole, text->length - whole});
    text->length = whole;
    table->blocks_read += whole > 0;
    pthread_mutex_unlock(&table->source_lock);
    return whole > 0;
}

// Reports what splitting found, and passes the turn on.
static void finish_block(Table *table, const Block *block)
{
    if (block->swallowing_line)
        note_at(table->file, line_number(table, block, block->swallowing_line - 1),
                "a quoted cell runs over lines that look like rows, and is read as one cell");
    if (block->bad_width)
        fail_at(table->file, line_number(table, block, block->bad_line),
                "the row has %zu cell%s where the table has %zu; %s", block->bad_width,
                plural(block->bad_width), table->dialect.width,
                block->bad_width < table->dialect.width
                    ? "complete or remove it"
                    : "put quotes around a cell that holds the separator");
    table->lines_done += block->line_count;
    table->rows_done += block->rows.count;
    progress("rows read", table->rows_done, 0);
    turn_pass(table->turns);
}

static void finish_table(const Table *table)
{
    progress_clear();
    if (table->rows_done == 0 && !table->layout.may_be_empty)
        fail_at(table->file, 0, NO_ROWS, table->layout.kind);
}

const Rows *table_next(Table *table)
{
    Block *block = &table->current;
    do {
        if (table->turns->current < table->blocks_read)
            finish_block(table, block);
        if (!fill_block(table, block)) {
            finish_table(table);
            return NULL;
        }
        require_utf8(table, buffer_text(&block->text), table->lines_done + 1);
        split_block(table, block);
    } while (block->rows.count == 0);
    return &block->rows;
}

void table_scan(Table *table, RowsVisitor *parse, RowsVisitor *keep, void *context)
{
#pragma omp parallel if (!table->at_end)
    {
        Block block = {0};
        while (fill_block(table, &block)) {
            split_block(table, &block);
            if (parse && block.rows.count)
                parse(context, &block.rows);
            turn_await(table->turns, block.number);
            if (keep && block.rows.count)
                keep(context, &block.rows);
            finish_block(table, &block);
            prepare_memory();
        }
        free_block(&block);
    }
    finish_table(table);
}
