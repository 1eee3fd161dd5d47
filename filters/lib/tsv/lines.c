#include "tsv/lines.h"

#include "base/limits.h"
#include "base/messages.h"
#include "base/unicode.h"
#include "tsv/dialect.h"

#include <stdlib.h>

Lines lines_open(const char *path, const char *encoding)
{
    Lines lines = {.file = source_name(path), .source = source_open(path, encoding)};
    buffer_add(&lines.buffer, text_of(""));
    return lines;
}

static void read_more(Lines *lines)
{
    Buffer *buffer = &lines->buffer;
    buffer->length -= lines->used;
    memmove(buffer->bytes, buffer->bytes + lines->used, buffer->length);
    lines->used = 0;
    size_t wanted = buffer->length + (1 << 16);
    size_t count = source_read(lines->source, buffer_room(buffer, wanted), wanted);
    buffer->length += count;
    lines->at_end = count < wanted;
}

bool lines_next(Lines *lines, Text *line)
{
    for (;; read_more(lines)) {
        const char *start = lines->buffer.bytes + lines->used;
        const char *end = lines->buffer.bytes + lines->buffer.length;
        const char *stop = line_end(start, end);
        if (stop - start > MAX_LINE_BYTES)
            fail_at(lines->file, lines->number + 1, LINE_TOO_LONG);
        if (end - stop < 2 && !lines->at_end) // a CR may yet be followed by LF
            continue;
        if (start == end)
            return false;
        lines->used = (size_t)(next_line(stop, end) - lines->buffer.bytes);
        lines->number++;
        *line =
            text_between(start + (text_starts_with(text_between(start, stop), BOM) ? 3 : 0), stop);
        if (!is_utf8(*line))
            fail_at(lines->file, lines->number, NOT_UTF8);
        return true;
    }
}

void lines_close(Lines *lines)
{
    source_close(lines->source);
    free(lines->buffer.bytes);
}
