#include "import/json.h"

#include "base/memory.h"
#include "base/messages.h"
#include "base/padded.h"
#include "base/threads.h"
#include "import/json_cutter.h"
#include "tsv/source.h"

#include <stdlib.h>

enum { BLOCK_BYTES = 1 << 16, PIECE_BLOCKS = 16 };

// The next bytes of a file, for whichever thread wants them.
typedef struct {
    Source *source;
    const char *file;
    bool is_started, at_end;
    Buffer rest; // read, but not yet handed out
    size_t line, pieces;
} Feed;

// Adds a block to the bytes, and keeps a NUL and a vector's room after them.
static void read_block(Feed *feed, Buffer *bytes)
{
    char *block = buffer_room(bytes, BLOCK_BYTES + sizeof(Bytes));
    Text fresh = {block, source_read(feed->source, block, BLOCK_BYTES)};
    memset(block + fresh.length, 0, sizeof(Bytes));
    if (!feed->is_started && text_starts_with(fresh, "PK\3\4"))
        fail_at(feed->file, 0, "this is a zip file; unpack it, and give the folder");
    if (!feed->is_started && text_starts_with(fresh, "\ufeff"))
        memset(block, ' ', 3);
    feed->is_started = true;
    feed->at_end = fresh.length < BLOCK_BYTES;
    bytes->length += fresh.length;
}

// Takes a run of whole values. False if there is none, because the next value is long or the last:
// then the piece is all the rest of the file, of which `bytes` has the start.
static bool take_piece(Feed *feed, Buffer *bytes)
{
    bytes->length = 0;
    buffer_add(bytes, buffer_text(&feed->rest));
    for (int i = 0; i < PIECE_BLOCKS && !feed->at_end; i++)
        read_block(feed, bytes);
    size_t length = feed->at_end ? 0 : json_last_value_start(buffer_text(bytes));
    feed->rest.length = 0;
    if (length == 0)
        return false;
    buffer_add(&feed->rest, (Text){bytes->bytes + length, bytes->length - length});
    bytes->length = length;
    bytes->bytes[length] = '\0';
    feed->line += text_count(buffer_text(bytes), '\n');
    return true;
}

// One thread's memory, which it keeps from file to file.
typedef struct {
    Buffer bytes, text;
} Workspace;

// Parses the bytes in the workspace and then, unless it is NULL, all that `rest` has left.
static void *parse_part(const JsonScan *scan, Workspace *space, JsonDocument start, Feed *rest)
{
    void *part = memcpy(allocate(1, scan->part_size), scan->blank_part, scan->part_size);
    JsonCutter cutter = {start, &space->text, start.line, .parse = scan->parse, .part = part};
    for (;;) {
        json_cutter_add(&cutter, buffer_text(&space->bytes));
        space->bytes.length = 0;
        if (!rest || rest->at_end)
            break;
        read_block(rest, &space->bytes);
    }
    json_cutter_end(&cutter);
    return part;
}

static void workspace_free(Workspace *space)
{
    free(space->bytes.bytes);
    free(space->text.bytes);
}

// Shares one file among the threads. False if it holds nothing.
static bool scan_in_pieces(const char *path, const char *encoding, const JsonScan *scan)
{
    Feed feed = {source_open(path, encoding), source_name(path), .line = 1};
    pthread_mutex_t feeding = PTHREAD_MUTEX_INITIALIZER;
    Turns turns = TURNS_START;
    bool is_handed_out = false, holds_some = false;
#pragma omp parallel
    {
        Workspace space = {0};
        for (;;) {
            pthread_mutex_lock(&feeding);
            bool has_piece = !is_handed_out;
            JsonDocument start = {feed.file, .line = feed.line};
            size_t piece = feed.pieces++;
            bool is_last = has_piece && !take_piece(&feed, &space.bytes);
            is_handed_out |= is_last;
            pthread_mutex_unlock(&feeding);
            if (!has_piece)
                break;
            void *part = parse_part(scan, &space, start, is_last ? &feed : NULL);
            turn_await(&turns, piece);
            holds_some |= scan->keep(scan->context, feed.file, part);
            turn_pass(&turns);
            free(part);
        }
        workspace_free(&space);
    }
    free(feed.rest.bytes);
    source_close(feed.source);
    return holds_some;
}

// Gives each thread a file at a time.
static void scan_in_files(Files files, const char *encoding, const JsonScan *scan, bool *holds_some)
{
    Turns turns = TURNS_START;
#pragma omp parallel if (files.count > 1)
    {
        Workspace space = {0};
#pragma omp for schedule(monotonic : dynamic)
        for (size_t i = 0; i < files.count; i++) {
            Feed feed = {source_open(files.paths[i], encoding),
                         .file = source_name(files.paths[i])};
            void *part = parse_part(scan, &space, (JsonDocument){feed.file, .line = 1}, &feed);
            source_close(feed.source);
            turn_await(&turns, i);
            holds_some[i] = scan->keep(scan->context, feed.file, part);
            progress("reading files", i + 1, files.count);
            turn_pass(&turns);
            free(part);
        }
        workspace_free(&space);
    }
    progress_clear();
}

void scan_json(Files files, const char *encoding, JsonScan scan)
{
    bool *holds_some = allocate(files.count, sizeof *holds_some);
    if (scan.may_cut_files && files.count == 1)
        holds_some[0] = scan_in_pieces(files.paths[0], encoding, &scan);
    else
        scan_in_files(files, encoding, &scan, holds_some);

    size_t passed_over = 0;
    const char *first = NULL;
    for (size_t i = 0; i < files.count; i++)
        if (!holds_some[i] && passed_over++ == 0)
            first = source_name(files.paths[i]);
    if (passed_over == 1)
        note_at(first, 0, "passed over: it holds no %s", scan.sought);
    else if (passed_over)
        note("passed over %zu files that hold no %s, such as %s", passed_over, scan.sought, first);
    free(holds_some);
}

typedef struct {
    const Text *keys;
    size_t count;
    Text *texts;
} Picking;

static void pick_member(void *context, Text key, JsonValue *value)
{
    const Picking *picking = context;
    for (size_t i = 0; i < picking->count; i++)
        if (text_equal(key, picking->keys[i]))
            picking->texts[i] = json_text(value);
}

void json_pick(JsonValue *object, const Text *keys, size_t count, Text *texts)
{
    for (size_t i = 0; i < count; i++)
        texts[i] = text_of("");
    json_each(object, JSON_OBJECT, pick_member, &(Picking){keys, count, texts});
}

void add_field(Buffer *lines, Text field)
{
    char *out = buffer_room(lines, field.length + 1);
    for (size_t i = 0; i < field.length; i++)
        out[i] = (char)((unsigned char)field.bytes[i] < ' ' ? ' ' : field.bytes[i]);
    out[field.length] = '\t';
    lines->length += field.length + 1;
}

void end_fields(Buffer *lines)
{
    lines->bytes[lines->length - 1] = '\n';
}
