#include "tsv/feed.h"

#include "base/limits.h"
#include "base/memory.h"
#include "base/messages.h"
#include "base/unicode.h"

#include <stdlib.h>

// A block and its cells should fit a core's own cache.
enum { BLOCK_BYTES = 1 << 17, HEAD_BYTES = 1 << 18, HEAD_LINES = 3 };

Feed feed_open(const char *path, const char *encoding)
{
    return (Feed){source_name(path), .source = source_open(path, encoding)};
}

void feed_close(Feed *feed)
{
    source_close(feed->source);
    free(feed->unread.bytes);
}

static void read_until(Feed *feed, Buffer *buffer, size_t length)
{
    if (feed->at_end || buffer->length >= length)
        return;
    size_t wanted = length - buffer->length;
    size_t count = source_read(feed->source, buffer_room(buffer, wanted + BLOCK_PADDING), wanted);
    buffer->length += count;
    feed->at_end = count < wanted;
    if (count > 0)
        feed->ends_inside_line = !is_line_end(buffer->bytes[buffer->length - 1]);
}

Text feed_head(Feed *feed)
{
    for (size_t length = HEAD_BYTES;; length *= 2) {
        read_until(feed, &feed->unread, length);
        Text text = buffer_text(&feed->unread);
        const char *end = text.bytes + text.length;
        size_t lines = 0;
        for (const char *at = text.bytes; lines < HEAD_LINES && at < end;) {
            const char *stop = line_end(at, end);
            if (stop - at > MAX_LINE_BYTES)
                fail_at(feed->file, lines + 1, LINE_TOO_LONG);
            lines += stop < end;
            at = next_line(stop, end);
        }
        if (feed->at_end || lines == HEAD_LINES)
            return (Text){text.bytes, feed->at_end ? text.length : whole_rows(&(Dialect){0}, text)};
    }
}

bool feed_rows(Feed *feed, const Dialect *dialect, Buffer *text)
{
    text->length = 0;
    buffer_add(text, buffer_text(&feed->unread));
    size_t whole = 0;
    for (size_t length = BLOCK_BYTES; whole == 0 && (text->length || !feed->at_end); length *= 2) {
        if (text->length > MAX_LINE_BYTES)
            return false;
        read_until(feed, text, MIN(length, MAX_LINE_BYTES + 2));
        whole = feed->at_end ? text->length : whole_rows(dialect, buffer_text(text));
    }
    feed->unread.length = 0;
    buffer_add(&feed->unread, (Text){text->bytes + whole, text->length - whole});
    text->length = whole;
    return true;
}

void require_utf8_lines(const char *file, size_t lines_before, Text text, const char *message)
{
    const char *bad = text.bytes + utf8_length(text);
    if (bad == text.bytes + text.length)
        return;
    size_t line = lines_before + 1;
    for (const char *at = line_end(text.bytes, bad); at < bad;
         at = line_end(next_line(at, bad), bad))
        line++;
    if (text_has(text, '\0'))
        message = "this is not text, as it holds NUL bytes; save a workbook or Parquet as CSV, or "
                  "for UTF-16 give --encoding UTF-16LE";
    fail_at(file, line, "%s", message);
}
