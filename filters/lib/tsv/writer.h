// The one writer of tables. A failed write is an error; a closed pipe ends the program quietly.
#pragma once

#include "base/text.h"

#include <stdint.h>

typedef struct Writer Writer;

// A NULL path is standard output. A file takes its place when it is closed (base/output.h).
Writer *writer_open(const char *path);
void writer_close(Writer *writer);

// Also closes standard output, so that the next stage need not wait for this program to end.
void writer_close_for_good(Writer *writer);

// Each of these adds one cell to the current row.
void write_name(Writer *writer, Text name);
void write_string(Writer *writer, const char *name);
void write_count(Writer *writer, uint64_t value);
// Reads back as the same double; NA if it is not finite.
void write_number(Writer *writer, double value);
void write_rounded(Writer *writer, double value, int decimals);
void end_row(Writer *writer);

// A whole row from names separated by spaces: write_header(out, "item x y").
void write_header(Writer *writer, const char *names);
// Bytes as they are, for what is not a table.
void write_bytes(Writer *writer, Text bytes);

// Runs tasks 0 to count - 1 on all threads, and writes what each gives its `part` in that order.
typedef void WriteTask(void *context, size_t task, Writer *part);
void write_in_parallel(Writer *writer, size_t count, WriteTask *run, void *context);

// Lets it hold about this much of what tasks write before their turn, for tasks of uneven length.
void writer_allow_backlog(Writer *writer, size_t bytes);

// For inner loops that format whole rows themselves: room for `size` bytes, then where they end.
char *writer_room(Writer *writer, size_t size);
void writer_advance(Writer *writer, const char *end);
// Spells a name as write_name() does, onto the end of a buffer.
void spell_name(Buffer *out, Text name);
