#include "import/json_cutter.h"

#include "base/memory.h"
#include "base/messages.h"
#include "base/padded.h"
#include "base/unicode.h"
#include "tsv/source.h"

#define MAX_VALUE_BYTES UINT32_MAX // simdjson's

static _Noreturn void json_fail_at(const JsonDocument *document, const char *place,
                                   const char *reason)
{
    Text text = document->text;
    if (!is_utf8(text)) {
        place = text.bytes + utf8_length(text);
        reason = NOT_UTF8;
    }
    size_t line = document->line + (place ? text_count(text_between(text.bytes, place), '\n') : 0);
    bool is_one_line = !text_has(text, '\n');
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

void json_cutter_end(JsonCutter *cutter)
{
    Text text = without_final_blanks(buffer_text(cutter->text));
    if (text.length) {
        cutter->text->length = text.length;
        memset(buffer_room(cutter->text, JSON_PADDING), 0, JSON_PADDING);
        cutter->document.text = text = buffer_text(cutter->text);
        cutter->document.fail = json_fail_at;
        char first = text.bytes[opens(*text.bytes) ? 0 : strspn(text.bytes, " \t\r\n")];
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

// A vector at a time: the first bit that is no space counts those before it.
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
void json_cutter_add(JsonCutter *cutter, Text block)
{
    const char *at = block.bytes, *end = at + block.length;
    Buffer *text = cutter->text;
    buffer_room(text, block.length + JSON_PADDING);
    while (at < end) {
        if (cutter->is_between_tokens) {
            at = past_spaces(at);
            Text before = opens(*at) ? without_final_blanks(buffer_text(text)) : (Text){0};
            if (before.length && closes(before.bytes[before.length - 1]))
                json_cutter_end(cutter);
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
    if (text->length > MAX_VALUE_BYTES)
        fail_at(cutter->document.file, cutter->document.line,
                "this JSON value is larger than 4 GB; split it, or save it as JSON Lines");
}

size_t json_last_value_start(Text text)
{
    for (const char *end; (end = text_find_last(text, '\n'));) {
        text = without_final_blanks(text_between(text.bytes, end));
        if (opens(end[1]) && text.length && closes(text.bytes[text.length - 1]))
            return (size_t)(end + 1 - text.bytes);
    }
    return 0;
}
