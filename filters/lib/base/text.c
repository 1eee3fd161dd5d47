#include "base/text.h"

#include "base/memory.h"
#include "base/messages.h"

#include <stdarg.h>
#include <stdio.h>

int text_shown_length(Text text)
{
    size_t length = MIN(text.length, 80);
    while (length > 0 && length < text.length && (text.bytes[length] & 0xc0) == 0x80)
        length--; // not in the middle of a character
    return (int)length;
}

int text_compare(Text a, Text b)
{
    int order = memcmp(a.bytes, b.bytes, MIN(a.length, b.length));
    return order ? order : (a.length > b.length) - (a.length < b.length);
}

bool text_starts_with(Text text, const char *prefix)
{
    size_t length = strlen(prefix);
    return text.length >= length && memcmp(text.bytes, prefix, length) == 0;
}

bool text_holds(Text text, const char *part)
{
    return memmem(text.bytes, text.length, part, strlen(part)) != NULL;
}

static bool is_among(Text text, const char *words, int compare(const char *, const char *, size_t))
{
    for (Text rest = text_of(words), word; text_split(&rest, ' ', &word);)
        if (word.length == text.length && compare(word.bytes, text.bytes, text.length) == 0)
            return true;
    return false;
}

bool text_is_among(Text text, const char *words)
{
    return is_among(text, words, strncmp);
}

bool text_is_like_any(Text text, const char *words)
{
    return is_among(text, words, strncasecmp);
}

static bool is_blank(const char *bytes, size_t length)
{
    if (length == 1)
        return *bytes > 0 && *bytes <= ' ';
    return memcmp(bytes, length == 2 ? "\u00a0" : "\ufeff", length) == 0;
}

// The length of the blank character at one end, or 0.
static size_t blank_at(Text text, bool end)
{
    for (size_t length = 1; length <= MIN(text.length, 3); length++)
        if (is_blank(end ? text.bytes + text.length - length : text.bytes, length))
            return length;
    return 0;
}

Text text_trim_in_full(Text text)
{
    for (size_t blank = blank_at(text, false); blank; blank = blank_at(text, false))
        text = (Text){text.bytes + blank, text.length - blank};
    for (size_t blank = blank_at(text, true); blank; blank = blank_at(text, true))
        text.length -= blank;
    return text;
}

size_t text_count(Text text, char byte)
{
    // Runs that a byte can count let the compiler count a whole vector at once.
    enum { RUN = 224 };
    size_t total = 0;
    for (size_t start = 0; start < text.length; start += RUN) {
        unsigned char count = 0;
        for (size_t i = start, end = MIN(start + RUN, text.length); i < end; i++)
            count = (unsigned char)(count + (text.bytes[i] == byte));
        total += count;
    }
    return total;
}

const char *text_find_last(Text text, char byte)
{
#ifdef __GLIBC__
    return memrchr(text.bytes, byte, text.length); // vectorised, for the readers' large blocks
#else
    while (text.length-- > 0)
        if (text.bytes[text.length] == byte)
            return text.bytes + text.length;
    return NULL;
#endif
}

bool text_split(Text *rest, char separator, Text *piece)
{
    if (!rest->bytes)
        return false;
    const char *end = memchr(rest->bytes, separator, rest->length);
    *piece = end ? text_between(rest->bytes, end) : *rest;
    *rest = end ? (Text){end + 1, rest->length - piece->length - 1} : (Text){0};
    return true;
}

char *text_copy(Text text)
{
    Buffer copy = {0};
    buffer_add(&copy, text);
    return copy.bytes;
}

char *format_string(const char *format, ...)
{
    char *string = NULL;
    va_list arguments;
    va_start(arguments, format);
    if (vasprintf(&string, format, arguments) < 0)
        fail("out of memory");
    va_end(arguments);
    return string;
}

char *with_commas(size_t count)
{
    return count < 1000 ? format_string("%zu", count)
                        : format_string("%s,%03zu", with_commas(count / 1000), count % 1000);
}

char *buffer_room(Buffer *buffer, size_t count)
{
    buffer->bytes = grow(buffer->bytes, &buffer->capacity, buffer->length + count, 1);
    return buffer->bytes + buffer->length;
}

void buffer_add(Buffer *buffer, Text text)
{
    char *end = buffer_room(buffer, text.length + 1);
    if (text.length > 0)
        memcpy(end, text.bytes, text.length);
    end[text.length] = '\0';
    buffer->length += text.length;
}
