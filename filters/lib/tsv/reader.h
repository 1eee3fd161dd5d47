// The one reader of tables. It shows a file's head, is told the schema, and then holds every row
// to that. tables/table.h opens a table in this way.
#pragma once

#include "base/messages.h"
#include "tsv/rows.h"
#include "tsv/schema.h"

// `not_utf8` is the message for text in another encoding.
Table *table_new(const char *path, const char *encoding, const char *not_utf8);
// The first whole lines: about 256 KB, and at least three. They are valid UTF-8.
Text table_head(Table *table, bool *is_whole_file);
// Takes over the schema's memory.
void table_start(Table *table, Schema schema);
void table_close(Table *table);

const char *table_file(const Table *table);
const Schema *table_schema(const Table *table);
size_t table_width(const Table *table);
// A column's name in normal form, ending with a NUL; empty if there is no header.
Text table_header(const Table *table, size_t column);
// The column that fills the role at this index of the layout, or NO_COLUMN.
size_t table_column(const Table *table, size_t role);

// The rows of the head, perhaps none, which are still to be read. Only before any others.
const Rows *table_sample(Table *table);
// The next rows, or NULL at the end.
const Rows *table_next(Table *table);

// Reads all rows with all threads: `parse` runs in parallel, and `keep` follows it on the same
// thread, for one Rows at a time and in file order. Either may be NULL.
typedef void RowsVisitor(void *context, const Rows *rows);
void table_scan(Table *table, RowsVisitor *parse, RowsVisitor *keep, void *context);

// Fails with this row's file and line.
PRINTF_LIKE(3) _Noreturn void fail_row(const Rows *rows, size_t row, const char *format, ...);
// Fails in that way unless the text, which is from that row, is UTF-8.
void require_utf8_cell(const Rows *rows, size_t row, Text text);
