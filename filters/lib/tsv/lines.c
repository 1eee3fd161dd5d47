#include "tsv/lines.h"

#include "base/messages.h"
#include "base/threads.h"

#include <stdlib.h>

bool block_next(LineBlock *block, Text *line)
{
    if (block->rest.length == 0)
        return false;
    text_split(&block->rest, '\n', line);
    block->number++;
    if (line->length >= strlen(BOM) && memcmp(line->bytes, BOM, strlen(BOM)) == 0)
        *line = (Text){line->bytes + strlen(BOM), line->length - strlen(BOM)};
    return true;
}

// Makes each line end with LF alone, and pads the text.
static void unify_line_ends(Buffer *text)
{
    if (text->length > 0 && !is_line_end(text->bytes[text->length - 1]))
        buffer_add(text, text_of("\n"));
    char *out = memchr(text->bytes, '\r', text->length);
    for (const char *at = out, *end = text->bytes + text->length; at && at < end;) {
        const char *stop = line_end(at, end), *next = next_line(stop, end);
        memmove(out, at, (size_t)(stop - at));
        out += stop - at;
        *out++ = '\n';
        at = next;
    }
    text->length = out ? (size_t)(out - text->bytes) : text->length;
    memset(buffer_room(text, BLOCK_PADDING), 0, BLOCK_PADDING);
}

// The block is empty at the end of the input.
static LineBlock take_block(Feed *feed, Buffer *text, size_t lines_before)
{
    if (!feed_rows(feed, &(Dialect){0}, text))
        fail_at(feed->file, lines_before + 1, LINE_TOO_LONG);
    unify_line_ends(text);
    return (LineBlock){feed->file, lines_before, buffer_text(text)};
}

Lines lines_open(const char *path, const char *encoding)
{
    return (Lines){source_name(path), .feed = feed_open(path, encoding)};
}

bool lines_next(Lines *lines, Text *line)
{
    if (lines->block.rest.length == 0) {
        lines->block = take_block(&lines->feed, &lines->buffer, lines->number);
        require_utf8_lines(lines->file, lines->number, lines->block.rest, NOT_UTF8);
    }
    bool has_line = block_next(&lines->block, line);
    lines->number = lines->block.number;
    return has_line;
}

void lines_close(Lines *lines)
{
    feed_close(&lines->feed);
    free(lines->buffer.bytes);
}

void scan_lines(const char *path, const char *encoding, LineScan scan)
{
    Feed feed = feed_open(path, encoding);
    feed_head(&feed); // so that the first block is as long as a table's head
    Turns turns = TURNS_START;
    pthread_mutex_t feeding = PTHREAD_MUTEX_INITIALIZER;
    size_t lines = 0, blocks = 0;
#pragma omp parallel if (!feed.at_end)
    for (Buffer text = {0};;) {
        pthread_mutex_lock(&feeding);
        size_t index = blocks++;
        LineBlock block = take_block(&feed, &text, lines);
        lines += text_count(block.rest, '\n');
        if (index == 0 && scan.preview) {
            require_utf8_lines(block.file, 0, block.rest, NOT_UTF8);
            scan.preview(scan.context, block);
        }
        pthread_mutex_unlock(&feeding);
        if (block.rest.length == 0) {
            free(text.bytes);
            break;
        }
        require_utf8_lines(block.file, block.number, block.rest, NOT_UTF8);
        void *parsed = scan.parse(scan.context, block);
        turn_await(&turns, index);
        scan.keep(scan.context, parsed);
        turn_pass(&turns);
    }
    feed_close(&feed);
}
