#include "import/line_blocks.h"

#include "base/limits.h"
#include "base/messages.h"
#include "base/padded.h"
#include "base/threads.h"
#include "base/unicode.h"
#include "tsv/dialect.h"
#include "tsv/source.h"

#include <stdlib.h>

enum { BLOCK_BYTES = 1 << 18 };

typedef struct {
    Source *source;
    const char *file;
    Buffer unfinished; // the start of a line that the last block cut
    size_t lines, blocks;
    bool at_end, after_return;
} Feed;

typedef struct {
    LineBlock lines;
    size_t index;
    bool is_ascii;
} Block;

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

// Turns CR and CRLF into LF, and returns the new length.
static size_t unify_line_ends(Feed *feed, char *bytes, size_t length)
{
    if (!feed->after_return && !memchr(bytes, '\r', length))
        return length;
    size_t kept = 0;
    bool after_return = feed->after_return;
    for (size_t i = 0; i < length; i++) {
        char byte = bytes[i];
        bytes[kept] = (char)(byte == '\r' ? '\n' : byte);
        kept += !(after_return && byte == '\n');
        after_return = byte == '\r';
    }
    feed->after_return = after_return;
    return kept;
}

VECTORISED static size_t count_lines(Text text, bool *is_ascii)
{
    enum { RUN = 224 }; // whole vectors, and no more than a byte can count
    size_t lines = 0;
    uint8_t marks = 0;
    for (size_t start = 0; start < text.length; start += RUN) {
        const uint8_t *run = (const uint8_t *)text.bytes + start;
        size_t length = text.length - start < RUN ? text.length - start : RUN;
        uint8_t count = 0;
        for (size_t i = 0; i < length; i++) {
            count = (uint8_t)(count + (run[i] == '\n'));
            marks |= (uint8_t)(run[i] | (run[i] - 1)); // NUL, too, sets the top bit
        }
        lines += count;
    }
    *is_ascii = marks < 0x80;
    return lines;
}

// Reads into `buffer` until it holds a whole line, and returns the length of its whole lines.
static size_t read_lines(Feed *feed, Buffer *buffer)
{
    for (;;) {
        char *fresh = buffer_room(buffer, BLOCK_BYTES + NAME_PADDING + 1);
        size_t count = source_read(feed->source, fresh, BLOCK_BYTES);
        feed->at_end = count < BLOCK_BYTES;
        count = unify_line_ends(feed, fresh, count);
        if (feed->at_end && buffer->length + count > 0 && fresh[(ptrdiff_t)count - 1] != '\n')
            fresh[count++] = '\n';
        memset(fresh + count, 0, NAME_PADDING);
        const char *first = memchr(fresh, '\n', count);
        if (buffer->length + (first ? (size_t)(first - fresh) : count) > MAX_LINE_BYTES)
            fail_at(feed->file, feed->lines + 1, LINE_TOO_LONG);
        buffer->length += count;
        if (first)
            return (size_t)(text_find_last((Text){fresh, count}, '\n') + 1 - buffer->bytes);
        if (feed->at_end)
            return 0;
    }
}

static bool take_block(Feed *feed, Buffer *buffer, Block *block)
{
    if (feed->at_end)
        return false;
    buffer->length = 0;
    buffer_add(buffer, buffer_text(&feed->unfinished));
    size_t length = read_lines(feed, buffer);
    feed->unfinished.length = 0;
    buffer_add(&feed->unfinished, (Text){buffer->bytes + length, buffer->length - length});
    *block = (Block){{feed->file, feed->lines, {buffer->bytes, length}}, .index = feed->blocks++};
    feed->lines += count_lines(block->lines.rest, &block->is_ascii);
    return true;
}

static void require_utf8(const Block *block)
{
    LineBlock lines = block->lines;
    if (block->is_ascii || is_utf8(lines.rest))
        return;
    for (Text line; block_next(&lines, &line) && is_utf8(line);) {
    }
    fail_at(lines.file, lines.number, NOT_UTF8);
}

void scan_lines(const char *path, const char *encoding, LineScan scan)
{
    Feed feed = {source_open(path, encoding), .file = source_name(path)};
    Buffer first_buffer = {0};
    Block first = {0};
    take_block(&feed, &first_buffer, &first);
    require_utf8(&first);
    if (scan.preview)
        scan.preview(scan.context, first.lines);
    scan.keep(scan.context, scan.parse(scan.context, first.lines));
    free(first_buffer.bytes);

    Turns turns = TURNS_START;
    pthread_mutex_t feeding = PTHREAD_MUTEX_INITIALIZER;
#pragma omp parallel if (!feed.at_end)
    {
        Buffer buffer = {0};
        for (Block block;;) {
            pthread_mutex_lock(&feeding);
            bool has_block = take_block(&feed, &buffer, &block);
            pthread_mutex_unlock(&feeding);
            if (!has_block)
                break;
            require_utf8(&block);
            void *parsed = scan.parse(scan.context, block.lines);
            turn_await(&turns, block.index - 1);
            scan.keep(scan.context, parsed);
            turn_pass(&turns);
        }
        free(buffer.bytes);
    }
    free(feed.unfinished.bytes);
    source_close(feed.source);
}
