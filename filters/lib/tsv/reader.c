#include "tsv/reader.h"

#include "base/limits.h"
#include "base/memory.h"
#include "base/threads.h"
#include "base/unicode.h"
#include "tsv/block.h"
#include "tsv/source.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

// A block and its cells should fit a core's own cache.
enum { BLOCK_BYTES = 1 << 17, HEAD_BYTES = 1 << 18, HEAD_LINES = 3 };

struct Table {
    const char *file, *not_utf8;
    Schema schema;
    Splitter splitter;

    pthread_mutex_t source_lock;
    Source *source;
    Buffer unread;
    bool at_end, ends_inside_line;
    size_t blocks_read;

    Turns *turns;
    size_t lines_done, rows_done; // before the block whose turn it is
    Block current, sample;
};

Table *table_new(const char *path, const char *encoding, const char *not_utf8)
{
    Table *table = allocate(1, sizeof *table);
    *table = (Table){source_name(path), not_utf8, .source = source_open(path, encoding)};
    pthread_mutex_init(&table->source_lock, NULL);
    table->turns = allocate(1, sizeof *table->turns);
    *table->turns = TURNS_START;
    table->current.rows.table = table->sample.rows.table = table;
    return table;
}

static void read_until(Table *table, Buffer *buffer, size_t length)
{
    if (table->at_end || buffer->length >= length)
        return;
    size_t wanted = length - buffer->length;
    size_t count = source_read(table->source, buffer_room(buffer, wanted + BLOCK_PADDING), wanted);
    buffer->length += count;
    table->at_end = count < wanted;
    if (count > 0)
        table->ends_inside_line = !is_line_end(buffer->bytes[buffer->length - 1]);
}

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

// The text starts after the lines that are done.
static void require_utf8(const Table *table, Text text)
{
    const char *bad = text.bytes + utf8_length(text);
    if (bad == text.bytes + text.length)
        return;
    size_t line = table->lines_done + 1;
    for (const char *at = line_end(text.bytes, bad); at < bad;
         at = line_end(next_line(at, bad), bad))
        line++;
    fail_at(table->file, line, "%s", table->not_utf8);
}

Text table_head(Table *table, bool *is_whole_file)
{
    Text head = first_lines(table);
    *is_whole_file = table->at_end;
    require_utf8(table, head);
    return head;
}

void table_start(Table *table, Schema schema)
{
    table->schema = schema;
    table->splitter = splitter_for(&table->schema);
    table->lines_done = schema.lines_before;
    table->unread.length -= schema.bytes_before;
    memmove(table->unread.bytes, table->unread.bytes + schema.bytes_before, table->unread.length);
}

void table_close(Table *table)
{
    for (size_t column = 0; column < table_width(table); column++) {
        free(table->schema.columns[column].name);
        free(table->schema.columns[column].spelling);
    }
    free(table->schema.columns);
    free(table->schema.header_line);
    free(table->schema.unassigned);
    block_free(&table->current);
    block_free(&table->sample);
    source_close(table->source);
    free(table->unread.bytes);
    free(table->turns);
    free(table);
}

const char *table_file(const Table *table)
{
    return table->file;
}

const Schema *table_schema(const Table *table)
{
    return &table->schema;
}

size_t table_width(const Table *table)
{
    return table->schema.dialect.width;
}

Text table_header(const Table *table, size_t column)
{
    const char *name = column < table_width(table) ? table->schema.columns[column].name : NULL;
    return text_of(name ? name : "");
}

size_t table_column(const Table *table, size_t role)
{
    return field_column(&table->schema, role);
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

void require_utf8_cell(const Rows *rows, size_t row, Text text)
{
    if (!is_utf8(text))
        fail_row(rows, row, "%s", rows->table->not_utf8);
}

static size_t whole_length(const Table *table, const Buffer *text)
{
    return table->at_end ? text->length : whole_rows(&table->schema.dialect, buffer_text(text));
}

const Rows *table_sample(Table *table)
{
    Block *block = &table->sample;
    if (!block->text.bytes) {
        buffer_add(&block->text, (Text){table->unread.bytes, whole_length(table, &table->unread)});
        if (block->text.length > 0)
            split_block(&table->splitter, block);
    }
    return &block->rows;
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
        whole = whole_length(table, text);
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
                plural(block->bad_width), table_width(table),
                block->bad_width < table_width(table)
                    ? "complete or remove it"
                    : "put quotes around a cell that holds the separator, and double any "
                      "within it (\"\", not \\\")");
    table->lines_done += block->line_count;
    table->rows_done += block->rows.count;
    progress("rows read", table->rows_done, 0);
    turn_pass(table->turns);
}

static void finish_table(const Table *table)
{
    progress_clear();
    if (table->rows_done == 0 && !table->schema.rules.may_be_empty)
        fail_at(table->file, 0, NO_ROWS, table->schema.kind);
    if (table->ends_inside_line && table->schema.rules.expects_line_end)
        note_at(table->file, table->lines_done,
                "the last row has no line end; check that the table was not cut short");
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
        require_utf8(table, buffer_text(&block->text));
        split_block(&table->splitter, block);
    } while (block->rows.count == 0);
    return &block->rows;
}

void table_scan(Table *table, RowsVisitor *parse, RowsVisitor *keep, void *context)
{
#pragma omp parallel if (!table->at_end)
    {
        Block block = {.rows.table = table};
        while (fill_block(table, &block)) {
            split_block(&table->splitter, &block);
            if (parse && block.rows.count)
                parse(context, &block.rows);
            turn_await(table->turns, block.number);
            if (keep && block.rows.count)
                keep(context, &block.rows);
            finish_block(table, &block);
            prepare_memory();
        }
        block_free(&block);
    }
    finish_table(table);
}
