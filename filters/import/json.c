#include "import/json.h"

#include "base/memory.h"
#include "base/messages.h"
#include "base/padded.h"
#include "base/threads.h"
#include "base/unicode.h"
#include "tsv/source.h"

#include <stdlib.h>

enum { BLOCK_BYTES = 1 << 18 };

#define MAX_VALUE_BYTES UINT32_MAX // simdjson's

// A file in pieces of whole values, so that only a few values are in memory at a time.
typedef struct {
    Source *source;
    const char *file;
    size_t lines; // in all that has been read
    Buffer rest;  // read, but not yet handed out
    bool at_end;
} Feed;

void json_fail(const JsonText *source, const char *place, const char *reason)
{
    Text text = source->text;
    if (!is_utf8(text)) {
        place = text.bytes + utf8_length(text);
        reason = NOT_UTF8;
    }
    fail_at(source->file, source->line + text_count(text_between(text.bytes, place), '\n'), "%s",
            reason);
}

// No string holds a line break, so a line starts between tokens. There, an opening bracket after a
// closing one can only start the next value. Returns where that is, or 0.
static size_t value_start(const char *bytes, size_t line_start)
{
    size_t start = line_start + (bytes[line_start] == '}' || bytes[line_start] == ']');
    if (bytes[start] != '{' && bytes[start] != '[')
        return 0;
    Text before = text_trim((Text){bytes, start});
    return before.length && strchr("}]", before.bytes[before.length - 1]) ? start : 0;
}

// A value that starts late among the last `fresh` bytes. Only lines without indentation are tried.
static size_t late_value_start(const Buffer *text, size_t fresh)
{
    size_t start = 0;
    for (size_t at = text->length; !start && at > text->length - fresh;) {
        at -= sizeof(Bytes);
        const char *bytes = text->bytes + at;
        uint64_t lines = match_bits((load_bytes(bytes) == '\n') & (load_bytes(bytes + 1) > ' '));
        for (; lines && !start; lines &= lines - 1)
            start = value_start(text->bytes, at + (size_t)__builtin_ctzll(lines) + 1);
    }
    return start;
}

static JsonText take_piece(Feed *feed, Buffer *text)
{
    size_t line = 1 + feed->lines - text_count(buffer_text(&feed->rest), '\n'), end = 0;
    text->length = 0;
    buffer_add(text, buffer_text(&feed->rest));
    while (!end && !feed->at_end) {
        char *block = buffer_room(text, BLOCK_BYTES + JSON_PADDING);
        Text fresh = {block, source_read(feed->source, block, BLOCK_BYTES)};
        block[fresh.length] = '\0';
        feed->at_end = fresh.length < BLOCK_BYTES;
        feed->lines += text_count(fresh, '\n');
        text->length += fresh.length;
        if (text_starts_with(buffer_text(text), "PK\3\4"))
            fail_at(feed->file, 0, "this is a zip file; unpack it, and give the folder");
        if (text->length > MAX_VALUE_BYTES)
            fail_at(feed->file, line,
                    "this JSON value is larger than 4 GB; split it, or save it as JSON Lines");
        end = feed->at_end ? text->length : late_value_start(text, fresh.length);
    }
    feed->rest.length = 0;
    buffer_add(&feed->rest, (Text){text->bytes + end, text->length - end});
    memset(text->bytes + end, 0, JSON_PADDING);
    return (JsonText){feed->file, line, {text->bytes, end}};
}

// What is made of a file's pieces, in order.
typedef struct {
    void **parts;
    size_t count, capacity;
} Parts;

static Parts scan_file(const char *path, const char *encoding, const JsonScan *scan, Buffer *texts,
                       bool is_alone)
{
    Feed feed = {source_open(path, encoding), .file = source_name(path)};
    pthread_mutex_t feeding = PTHREAD_MUTEX_INITIALIZER;
    Parts all = {0};
#pragma omp parallel if (is_alone)
    for (;;) {
        pthread_mutex_lock(&feeding);
        JsonText piece = feed.at_end ? (JsonText){0} : take_piece(&feed, &texts[thread_index()]);
        all.parts = grow(all.parts, &all.capacity, all.count + 1, sizeof(void *));
        void *part = piece.file ? all.parts[all.count++] = allocate(1, scan->part_size) : NULL;
        pthread_mutex_unlock(&feeding);
        if (!part)
            break;
        json_parse(&piece, scan->parse, memcpy(part, scan->blank_part, scan->part_size));
    }
    free(feed.rest.bytes);
    source_close(feed.source);
    return all;
}

void scan_json(Files files, const char *encoding, JsonScan scan)
{
    Buffer *texts = allocate(thread_count(), sizeof *texts); // kept from file to file
    Turns turns = TURNS_START;
    size_t passed_over = 0;
    const char *first = NULL;
    // Threads share out the files, or else the pieces of the only one.
#pragma omp parallel for schedule(monotonic : dynamic) if (files.count > 1)
    for (size_t i = 0; i < files.count; i++) {
        Parts all =
            scan_file(files.paths[i], encoding, &scan, texts + thread_index(), files.count == 1);
        bool holds_some = false;
        turn_await(&turns, i);
        for (size_t part = 0; part < all.count; part++) {
            holds_some |= scan.keep(scan.context, source_name(files.paths[i]), all.parts[part]);
            free(all.parts[part]);
        }
        if (!holds_some && passed_over++ == 0)
            first = source_name(files.paths[i]);
        progress("reading files", i + 1, files.count);
        turn_pass(&turns);
        free(all.parts);
    }
    progress_clear();
    for (size_t i = 0; i < thread_count(); i++)
        free(texts[i].bytes);
    free(texts);
    if (passed_over == 1)
        note_at(first, 0, "passed over: it holds no %s", scan.sought);
    else if (passed_over)
        note("passed over %zu files that hold no %s, such as %s", passed_over, scan.sought, first);
}

typedef struct {
    const JsonField *field;
    Text *slots;
    void *context;
} Picking;

static void pick_value(void *context, JsonValue *value)
{
    const Picking *picking = context;
    if (picking->field->inner)
        json_pick(value, picking->field->inner, picking->slots, picking->context);
    else if (picking->slots[picking->field->slot].length == 0)
        picking->slots[picking->field->slot] = json_text(value);
}

static void pick_member(void *context, JsonValue *value)
{
    const Picking *picking = context;
    const JsonField *field = picking->field;
    while (field->key && !text_equal(value->key, (Text){field->key, field->length}))
        field++;
    if (field->each)
        json_each(value, '[', field->each, picking->context);
    else if (field->key && *value->start == '[')
        json_each(value, '[', pick_value, &(Picking){field, picking->slots, picking->context});
    else if (field->key)
        pick_value(&(Picking){field, picking->slots, picking->context}, value);
}

void json_pick(JsonValue *object, const JsonField *fields, Text *slots, void *context)
{
    json_each(object, '{', pick_member, &(Picking){fields, slots, context});
}
