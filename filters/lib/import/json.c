#include "import/json.h"

#include "base/memory.h"
#include "base/messages.h"
#include "base/padded.h"
#include "base/threads.h"
#include "base/unicode.h"
#include "tsv/source.h"

#include <stdlib.h>

enum { BLOCK_BYTES = 1 << 16 };

#define MAX_VALUE_BYTES UINT32_MAX // simdjson's

// Cuts a file into its values, so that only one is in memory at a time.
typedef struct {
    JsonDocument document;
    Buffer *text;
    size_t line;
    bool is_between_tokens; // certainly outside any string
    JsonVisitor *parse;
    void *part;
} Cutter;

void json_fail_at(const JsonDocument *document, const char *place, const char *reason)
{
    Text text = document->text;
    if (!is_utf8(text)) {
        place = text.bytes + utf8_length(text);
        reason = NOT_UTF8;
    }
    size_t line = document->line;
    for (const char *at = text.bytes; place && at < place; at++)
        line += *at == '\n';
    bool is_one_line = !memchr(text.bytes, '\n', text.length);
    fail_at(document->file, place || is_one_line ? line : 0, "%s", reason);
}

static bool opens(char c)
{
    return c == '{' || c == '[';
}

static bool closes(char c)
{
    return c == '}' || c == ']';
}

static Text without_final_blanks(Text text)
{
    while (text.length && (unsigned char)text.bytes[text.length - 1] <= ' ')
        text.length--;
    return text;
}

static void parse_value(Cutter *cutter)
{
    Text text = without_final_blanks(buffer_text(cutter->text));
    if (text.length) {
        cutter->text->length = text.length;
        memset(buffer_room(cutter->text, JSON_PADDING), 0, JSON_PADDING);
        cutter->document.text = text = buffer_text(cutter->text);
        char first = text.bytes[strspn(text.bytes, " \t\r\n")];
        // '[' and '{' are two before their partners in ASCII.
        if (!opens(first) || text.bytes[text.length - 1] != first + 2)
            json_fail_at(&cutter->document, NULL,
                         opens(first) ? "the JSON stops short; is the file whole?"
                                      : "this is not a JSON object or array; check the format");
        json_parse(&cutter->document, cutter->parse, cutter->part);
    }
    cutter->text->length = 0;
    cutter->document.line = cutter->line;
}

static const char *past_spaces(const char *at)
{
    for (size_t count = sizeof(Bytes); count == sizeof(Bytes); at += count)
        count = (size_t)__builtin_ctzll(~match_bits(load_bytes(at) == ' '));
    return at;
}

// Copies up to the end of the line or the block, and returns how far that is. Lines are short, so
// whole vectors beat memchr() and memcpy(); both buffers have room for the excess.
static size_t copy_line(char *out, const char *at, const char *end)
{
    size_t length = 0, most = (size_t)(end - at);
    for (; length < most; length += sizeof(Bytes)) {
        Bytes bytes = load_bytes(at + length);
        memcpy(out + length, &bytes, sizeof bytes);
        uint64_t breaks = match_bits(bytes == '\n');
        if (breaks)
            return MIN(length + (size_t)__builtin_ctzll(breaks) + 1, most);
    }
    return most;
}

// No string holds a line break, so a line starts between tokens. There, an opening bracket after a
// closing one can only start the next value. The indentation, half of many a file, is dropped.
static void add_block(Cutter *cutter, const char *at, const char *end)
{
    Buffer *text = cutter->text;
    buffer_room(text, (size_t)(end - at) + JSON_PADDING);
    while (at < end) {
        if (cutter->is_between_tokens) {
            at = past_spaces(at);
            Text before = opens(*at) ? without_final_blanks(buffer_text(text)) : (Text){0};
            if (before.length && closes(before.bytes[before.length - 1]))
                parse_value(cutter);
            if (closes(*at))
                text->bytes[text->length++] = *at++;
            else if (at < end)
                cutter->is_between_tokens = false;
            continue;
        }
        size_t length = copy_line(text->bytes + text->length, at, end);
        text->length += length;
        at += length;
        cutter->is_between_tokens = at[-1] == '\n';
        cutter->line += at[-1] == '\n';
    }
}

static void parse_file(Cutter cutter, const char *path, const char *encoding)
{
    char block[BLOCK_BYTES + sizeof(Bytes)] = "";
    Source *source = source_open(path, encoding);
    for (size_t count = BLOCK_BYTES, blocks = 0; count == BLOCK_BYTES; blocks++) {
        count = source_read(source, block, BLOCK_BYTES);
        block[count] = '\0';
        Text start = {block, blocks ? 0 : count};
        if (text_starts_with(start, "PK\3\4"))
            fail_at(cutter.document.file, 0, "this is a zip file; unpack it, and give the folder");
        add_block(&cutter, block + (text_starts_with(start, "\ufeff") ? 3 : 0), block + count);
        if (cutter.text->length > MAX_VALUE_BYTES)
            fail_at(cutter.document.file, cutter.document.line,
                    "this JSON value is larger than 4 GB; split it, or save it as JSON Lines");
    }
    source_close(source);
    parse_value(&cutter);
}

void scan_json(Files files, const char *encoding, JsonScan scan)
{
    Turns turns = TURNS_START;
    size_t passed_over = 0;
    const char *first_passed = NULL;
#pragma omp parallel if (files.count > 1)
    {
        Buffer text = {0};
#pragma omp for schedule(monotonic : dynamic)
        for (size_t i = 0; i < files.count; i++) {
            const char *file = source_name(files.paths[i]);
            void *part = memcpy(allocate(1, scan.part_size), scan.blank_part, scan.part_size);
            parse_file(
                (Cutter){{file, .line = 1}, &text, .line = 1, .parse = scan.parse, .part = part},
                files.paths[i], encoding);
            turn_await(&turns, i);
            if (!scan.keep(scan.context, file, part) && passed_over++ == 0)
                first_passed = file;
            progress("reading files", i + 1, files.count);
            turn_pass(&turns);
            free(part);
        }
        free(text.bytes);
    }
    progress_clear();
    if (passed_over == 1)
        note_at(first_passed, 0, "passed over: it holds no %s", scan.sought);
    else if (passed_over)
        note("passed over %zu files that hold no %s, such as %s", passed_over, scan.sought,
             first_passed);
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
