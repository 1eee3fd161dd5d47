#include "tsv/writer.h"

#include "base/memory.h"
#include "base/messages.h"
#include "base/output.h"
#include "base/threads.h"
#include "tsv/numbers.h"

#include <stdatomic.h>
#include <stdlib.h>

enum { FLUSH_BYTES = 1 << 16, PART_FLUSH_BYTES = 1 << 20 };

struct Writer {
    Output *output;
    Buffer buffer;
    size_t flush_bytes, backlog_bytes;
    bool inside_row; // then the buffer ends with a tab, which the row's end will replace

    // A part of a parallel write waits for its turn before it flushes.
    Turns *turns;
    size_t task;
};

static void write_out(const Writer *writer, Buffer *buffer)
{
    output_write(writer->output, buffer_text(buffer));
    buffer->length = 0;
}

static void flush(Writer *writer)
{
    if (writer->turns)
        turn_await(writer->turns, writer->task);
    write_out(writer, &writer->buffer);
}

Writer *writer_open(const char *path)
{
    Writer *writer = allocate(1, sizeof *writer);
    writer->output = output_open(path);
    writer->flush_bytes = FLUSH_BYTES;
    progress_clear();
    return writer;
}

static void finish(Writer *writer, void (*close_output)(Output *))
{
    flush(writer);
    close_output(writer->output);
    free(writer->buffer.bytes);
    free(writer);
}

void writer_close(Writer *writer)
{
    finish(writer, output_close);
}

void writer_close_for_good(Writer *writer)
{
    finish(writer, output_close_for_good);
}

char *writer_room(Writer *writer, size_t size)
{
    Buffer *buffer = &writer->buffer;
    if (buffer->length >= writer->flush_bytes)
        flush(writer);
    if (buffer->bytes && size < buffer->capacity - buffer->length)
        return buffer->bytes + buffer->length;
    return buffer_room(buffer, size);
}

void writer_advance(Writer *writer, const char *end)
{
    writer->buffer.length = (size_t)(end - writer->buffer.bytes);
}

void write_bytes(Writer *writer, Text bytes)
{
    if (bytes.length >= writer->flush_bytes) { // too much to be worth a copy
        flush(writer);
        output_write(writer->output, bytes);
        return;
    }
    char *start = writer_room(writer, bytes.length);
    writer_advance(writer, bytes.length ? text_put(start, bytes) : start);
}

// Quoted as in CSV if it holds a quote, which R, pandas and Polars would otherwise take to open a
// cell. Needs room for twice its length, and 2.
static char *spell_name_at(char *out, Text name)
{
    if (name.length == 0)
        return out;
    if (!text_has(name, '"'))
        return text_put(out, name);
    *out++ = '"';
    for (const char *at = name.bytes; at < name.bytes + name.length; at++) {
        *out++ = *at;
        if (*at == '"')
            *out++ = '"';
    }
    *out++ = '"';
    return out;
}

void spell_name(Buffer *out, Text name)
{
    char *start = buffer_room(out, 2 * name.length + 2);
    out->length += (size_t)(spell_name_at(start, name) - start);
}

static void end_cell(Writer *writer, char *end)
{
    *end = '\t';
    writer_advance(writer, end + 1);
    writer->inside_row = true;
}

void write_name(Writer *writer, Text name)
{
    end_cell(writer, spell_name_at(writer_room(writer, 2 * name.length + 3), name));
}

void write_string(Writer *writer, const char *name)
{
    write_name(writer, text_of(name));
}

void write_count(Writer *writer, uint64_t value)
{
    end_cell(writer, format_count(writer_room(writer, NUMBER_BYTES), value));
}

void write_number(Writer *writer, double value)
{
    end_cell(writer, format_number(writer_room(writer, NUMBER_BYTES), value));
}

void write_rounded(Writer *writer, double value, int decimals)
{
    end_cell(writer, format_rounded(writer_room(writer, NUMBER_BYTES), value, decimals));
}

void end_row(Writer *writer)
{
    if (writer->inside_row)
        writer->buffer.bytes[writer->buffer.length - 1] = '\n';
    else
        write_bytes(writer, text_of("\n"));
    writer->inside_row = false;
}

void write_header(Writer *writer, const char *names)
{
    for (Text rest = text_of(names), name; text_split(&rest, ' ', &name);)
        write_name(writer, name);
    end_row(writer);
}

void writer_allow_backlog(Writer *writer, size_t bytes)
{
    writer->backlog_bytes = bytes;
}

// The output of tasks that were done before their turn, under the lock of the turns. So one slow
// task does not keep the other threads waiting.
typedef struct {
    Turns turns;
    Buffer *waiting; // for each task; without bytes if there is none
    Buffer *spare;
    size_t spare_count, room;
} Backlog;

static bool leave_in_backlog(Backlog *backlog, Writer *part)
{
    pthread_mutex_lock(&backlog->turns.lock);
    bool leaves = backlog->turns.current != part->task && part->buffer.bytes &&
                  (backlog->spare_count > 0 || part->buffer.capacity <= backlog->room);
    if (leaves) {
        backlog->waiting[part->task] = part->buffer;
        backlog->room -= backlog->spare_count ? 0 : part->buffer.capacity;
        part->buffer = backlog->spare_count ? backlog->spare[--backlog->spare_count] : (Buffer){0};
    }
    pthread_mutex_unlock(&backlog->turns.lock);
    return leaves;
}

// Passes the turn on, after writing for the tasks that follow and are done.
static void clear_backlog(Backlog *backlog, const Writer *writer)
{
    Turns *turns = &backlog->turns;
    pthread_mutex_lock(&turns->lock);
    while (backlog->waiting[++turns->current].bytes) {
        Buffer buffer = backlog->waiting[turns->current];
        pthread_mutex_unlock(&turns->lock);
        write_out(writer, &buffer);
        pthread_mutex_lock(&turns->lock);
        backlog->spare[backlog->spare_count++] = buffer;
    }
    pthread_mutex_unlock(&turns->lock);
    pthread_cond_broadcast(&turns->changed);
}

void write_in_parallel(Writer *writer, size_t count, WriteTask *run, void *context)
{
    Backlog backlog = {TURNS_START, allocate(count + 1, sizeof(Buffer)),
                       allocate(count, sizeof(Buffer)), .room = writer->backlog_bytes};
    atomic_size_t next_task = 0;
    flush(writer);
#pragma omp parallel if (count > 1)
    {
        Writer part = {writer->output,
                       .flush_bytes =
                           MAX(PART_FLUSH_BYTES, writer->backlog_bytes / 2 / thread_count()),
                       .turns = &backlog.turns};
        for (part.task = next_task++; part.task < count; part.task = next_task++) {
            run(context, part.task, &part);
            if (!leave_in_backlog(&backlog, &part)) {
                flush(&part);
                clear_backlog(&backlog, writer);
            }
        }
        free(part.buffer.bytes);
    }
    while (backlog.spare_count > 0)
        free(backlog.spare[--backlog.spare_count].bytes);
    free(backlog.waiting);
    free(backlog.spare);
}
