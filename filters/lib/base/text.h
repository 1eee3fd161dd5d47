// Runs of bytes that point into someone else's memory, and a buffer that owns its own.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <string.h>
#include <strings.h>

typedef struct {
    const char *bytes;
    size_t length;
} Text;

typedef struct {
    const char **values;
    size_t count;
} Strings;

// For messages: printf("%.*s", SHOWN(name)). Cuts what is too long to read.
#define SHOWN(text) text_shown_length(text), (text).bytes

static inline Text text_of(const char *string)
{
    return (Text){string, strlen(string)};
}

static inline Text text_between(const char *start, const char *end)
{
    return (Text){start, (size_t)(end - start)};
}

static inline bool text_equal(Text a, Text b)
{
    return a.length == b.length && memcmp(a.bytes, b.bytes, a.length) == 0;
}

static inline bool text_is(Text text, const char *string)
{
    return text_equal(text, text_of(string));
}

// Equal but for the case of ASCII letters.
static inline bool text_is_like(Text text, const char *string)
{
    return text.length == strlen(string) && strncasecmp(text.bytes, string, text.length) == 0;
}

static inline bool text_has(Text text, char byte)
{
    return memchr(text.bytes, byte, text.length) != NULL;
}

static inline bool is_digit(char byte)
{
    return byte >= '0' && byte <= '9';
}

// Copies the bytes to `out`, and returns where they end there.
static inline char *text_put(char *out, Text text)
{
    return (char *)memcpy(out, text.bytes, text.length) + text.length;
}

int text_shown_length(Text text);
// Byte order, with the sign of memcmp.
int text_compare(Text a, Text b);
bool text_starts_with(Text text, const char *prefix);
bool text_holds(Text text, const char *part);
// Whether it is one of these words, which stand between spaces; the second ignores ASCII's case.
bool text_is_among(Text text, const char *words);
bool text_is_like_any(Text text, const char *words);
Text text_trim_in_full(Text text);

// Without the blanks at either end: spaces, control characters, no-break spaces, byte order marks.
static inline Text text_trim(Text text)
{
    bool is_trim = text.length > 0 && (signed char)text.bytes[0] > ' ' &&
                   (signed char)text.bytes[text.length - 1] > ' ';
    return is_trim ? text : text_trim_in_full(text);
}
size_t text_count(Text text, char byte);
// The last such byte, or NULL.
const char *text_find_last(Text text, char byte);
// Moves what precedes the next separator from *rest to *piece. False when all is used up.
bool text_split(Text *rest, char separator, Text *piece);
// These return a new string.
char *text_copy(Text text);
__attribute__((format(printf, 1, 2), returns_nonnull)) char *format_string(const char *format, ...);
// For people to read, as in 3,274.
char *with_commas(size_t count);

// Starts as {0}; free `bytes` when done.
typedef struct {
    char *bytes;
    size_t length, capacity;
} Buffer;

// Makes room for `count` more bytes and returns where they start. The length is unchanged.
char *buffer_room(Buffer *buffer, size_t count);
// Keeps a NUL after the last byte.
void buffer_add(Buffer *buffer, Text text);

static inline Text buffer_text(const Buffer *buffer)
{
    return (Text){buffer->bytes ? buffer->bytes : "", buffer->length};
}
