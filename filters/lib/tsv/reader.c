#include "tsv/reader.h"

#include "base/memory.h"
#include "base/threads.h"
#include "base/unicode.h"
#include "tsv/block.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

struct Table {
    const char *not_utf8;
    Schema schema;
    Splitter splitter;

    pthread_mutex_t feed_lock;
    Feed feed;
    size_t blocks_read;

    Turns *turns;
    size_t lines_done, rows_done, remarks, short_rows; // before the block whose turn it is
    Block current, sample;
};

Table *table_new(const char *path, const char *encoding, const char *not_utf8)
{
    Table *table = allocate(1, sizeof *table);
    *table = (Table){not_utf8, .feed = feed_open(path, encoding)};
    pthread_mutex_init(&table->feed_lock, NULL);
    table->turns = allocate(1, sizeof *table->turns);
    *table->turns = TURNS_START;
    table->current.rows.table = table->sample.rows.table = table;
    return table;
}

Text table_head(Table *table, bool *is_whole_file)
{
    Text head = feed_head(&table->feed);
    *is_whole_file = table->feed.at_end;
    require_utf8_lines(table->feed.file, 0, head, table->not_utf8);
    return head;
}

void table_start(Table *table, Schema schema)
{
    table->schema = schema;
    table->splitter = splitter_for(&table->schema);
    table->lines_done = schema.lines_before;
    table->remarks = schema.remarks_before;
    Buffer *unread = &table->feed.unread;
    unread->length -= schema.bytes_before;
    memmove(unread->bytes, unread->bytes + schema.bytes_before, unread->length);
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
    feed_close(&table->feed);
    free(table->turns);
    free(table);
}

const char *table_file(const Table *table)
{
    return table->feed.file;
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
    return column_name(&table->schema, column);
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
    fail_at(rows->table->feed.file,
            line_number(rows->table, block, block->is_regular ? row : block->row_line[row]), "%s",
            message);
}

void require_utf8_cell(const Rows *rows, size_t row, Text text)
{
    if (!is_utf8(text))
        fail_row(rows, row, "%s", rows->table->not_utf8);
}

const Rows *table_sample(Table *table)
{
    Block *block = &table->sample;
    if (!block->text.bytes) {
        Text head = buffer_text(&table->feed.unread);
        head.length = table->feed.at_end ? head.length : whole_rows(&table->schema.dialect, head);
        buffer_add(&block->text, head);
        if (block->text.length > 0)
            split_block(&table->splitter, block);
    }
    return &block->rows;
}

// Gives the block the next whole rows of text. False at the end of the input.
static bool fill_block(Table *table, Block *block)
{
    pthread_mutex_lock(&table->feed_lock);
    block->number = table->blocks_read;
    if (!feed_rows(&table->feed, &table->schema.dialect, &block->text))
        fail_at(table->feed.file, line_number(table, block, 0), LINE_TOO_LONG);
    table->blocks_read += block->text.length > 0;
    pthread_mutex_unlock(&table->feed_lock);
    return block->text.length > 0;
}

// Reports what splitting found, and passes the turn on.
static void finish_block(Table *table, const Block *block)
{
    if (block->swallowing_line)
        note_at(table->feed.file, line_number(table, block, block->swallowing_line - 1),
                "a quoted cell runs over lines that look like rows, and is read as one cell");
    if (block->bad_width)
        fail_at(table->feed.file, line_number(table, block, block->bad_line),
                "the row has %zu cell%s where the table has %zu; %s", block->bad_width,
                plural(block->bad_width), table_width(table),
                block->bad_width < table_width(table)
                    ? "complete or remove it"
                    : "put quotes around a cell that holds the separator, and double any "
                      "within it (\"\", not \\\")");
    table->lines_done += block->line_count;
    table->rows_done += block->rows.count;
    table->remarks += block->remarks;
    table->short_rows += block->short_rows;
    progress("rows read", table->rows_done, 0);
    turn_pass(table->turns);
}

static void finish_table(const Table *table)
{
    progress_clear();
    if (table->rows_done == 0 && !table->schema.rules.may_be_empty)
        fail_at(table->feed.file, 0, NO_ROWS, table->schema.kind);
    if (table->remarks)
        note_at(table->feed.file, 0, REMARKS, table->remarks, plural(table->remarks));
    // Where most rows are short, their writer leaves off empty cells. A few may be damage.
    if (table->short_rows && 2 * table->short_rows < table->rows_done)
        note_at(table->feed.file, 0,
                "the last cells of %zu row%s are missing, and are read as empty", table->short_rows,
                plural(table->short_rows));
    if (table->feed.ends_inside_line && table->schema.rules.expects_line_end)
        note_at(table->feed.file, table->lines_done,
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
        require_utf8_lines(table->feed.file, table->lines_done, buffer_text(&block->text),
                           table->not_utf8);
        split_block(&table->splitter, block);
    } while (block->rows.count == 0);
    return &block->rows;
}

void table_scan(Table *table, RowsVisitor *parse, RowsVisitor *keep, void *context)
{
#pragma omp parallel if (!table->feed.at_end)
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
