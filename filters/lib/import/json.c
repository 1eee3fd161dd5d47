#include "import/json.h"

#include "base/child.h"
#include "base/memory.h"
#include "base/threads.h"
#include "base/unicode.h"
#include "tables/table.h"
#include "tsv/source.h"

#include <stdlib.h>

enum { BLOCK_BYTES = 1 << 20, LONGEST_REASON = 200 };

static Buffer checked_input(const char *path, const char *encoding)
{
    Source *source = source_open(path, encoding);
    Buffer text = {0};
    for (size_t count = BLOCK_BYTES; count == BLOCK_BYTES; text.length += count)
        count = source_read(source, buffer_room(&text, BLOCK_BYTES), BLOCK_BYTES);
    source_close(source);
    if (!is_utf8(buffer_text(&text))) // jq would put U+FFFD in silently
        fail_at(source_name(path), 0, NOT_UTF8);
    return text;
}

// jq's first line, without the place in its own input that it starts with.
static Text reason_in(Text errors)
{
    Text reason = text_of("jq was stopped");
    if (errors.length)
        text_split(&errors, '\n', &reason);
    const char *after_place = memmem(reason.bytes, reason.length, "): ", 3);
    return after_place ? text_between(after_place + 3, reason.bytes + reason.length) : reason;
}

static Buffer rows_of(const char *path, const char *encoding, char *program)
{
    Buffer input = checked_input(path, encoding);
    Child jq = run_child((char *[]){"jq", "--null-input", "--raw-output", program, NULL},
                         buffer_text(&input));
    free(input.bytes);
    if (jq.start_error)
        fail("cannot run jq, which reads JSON: %s; install it", strerror(jq.start_error));
    Text reason = reason_in(buffer_text(&jq.errors));
    if (!jq.succeeded)
        fail_at(source_name(path), 0, "%.*s; is this JSON, whole, and of this format?",
                (int)MIN(reason.length, LONGEST_REASON), reason.bytes);
    free(jq.errors.bytes);
    return jq.output;
}

void visit_json(Files files, const char *encoding, const char *filter, JsonVisitor *visit,
                void *context)
{
    char *program = format_string("inputs | (%s) | @tsv", filter);
    Turns turns = TURNS_START;
#pragma omp parallel for schedule(monotonic : dynamic)
    for (size_t i = 0; i < files.count; i++) {
        Buffer rows = rows_of(files.paths[i], encoding, program);
        turn_await(&turns, i);
        visit(context, source_name(files.paths[i]), buffer_text(&rows));
        progress("reading files", i + 1, files.count);
        turn_pass(&turns);
        free(rows.bytes);
    }
    progress_clear();
    free(program);
}

Text next_json_cell(Text *row, Buffer *cell)
{
    Text escaped = text_of("");
    text_split(row, '\t', &escaped);
    cell->length = 0;
    char *out = buffer_room(cell, escaped.length + 1);
    for (size_t i = 0; i < escaped.length; i++) {
        char c = escaped.bytes[i];
        if (c == '\\' && ++i < escaped.length && escaped.bytes[i] != '\\')
            c = ' '; // for a tab or a line break
        out[cell->length++] = c;
    }
    return text_trim(buffer_text(cell));
}
