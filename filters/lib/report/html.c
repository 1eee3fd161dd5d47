#include "report/html.h"

#include "tsv/numbers.h"

#include <ctype.h>

void add_html(Buffer *html, const char *markup)
{
    buffer_add(html, text_of(markup));
}

static void add_hex(Buffer *html, const char *prefix, unsigned char byte)
{
    static const char digits[] = "0123456789ABCDEF";
    add_html(html, prefix);
    add_html(html, (char[]){digits[byte >> 4], digits[byte & 15], '\0'});
}

static const char *entity_for(char byte)
{
    switch (byte) {
    case '&':
        return "&amp;";
    case '<':
        return "&lt;";
    case '>':
        return "&gt;";
    case '"':
        return "&quot;";
    default:
        return NULL;
    }
}

void add_text(Buffer *html, Text text)
{
    for (size_t i = 0; i < text.length; i++) {
        const char *entity = entity_for(text.bytes[i]);
        buffer_add(html, entity ? text_of(entity) : (Text){text.bytes + i, 1});
    }
}

void add_wrapped(Buffer *html, const char *opening, Text text, const char *closing)
{
    add_html(html, opening);
    add_text(html, text);
    add_html(html, closing);
}

void add_url(Buffer *html, Text text)
{
    for (size_t i = 0; i < text.length; i++) {
        unsigned char byte = (unsigned char)text.bytes[i];
        if (isalnum(byte) || byte == '-' || byte == '.' || byte == '_' || byte == '/')
            buffer_add(html, (Text){text.bytes + i, 1});
        else
            add_hex(html, "%", byte);
    }
}

void add_json(Buffer *html, Text text)
{
    add_html(html, "\"");
    size_t copied = 0;
    for (size_t i = 0; i < text.length; i++) {
        unsigned char byte = (unsigned char)text.bytes[i];
        if (byte < ' ' || byte == '"' || byte == '\\' || byte == '<') {
            buffer_add(html, (Text){text.bytes + copied, i - copied});
            add_hex(html, "\\u00", byte);
            copied = i + 1;
        }
    }
    buffer_add(html, (Text){text.bytes + copied, text.length - copied});
    add_html(html, "\"");
}

void add_count(Buffer *html, size_t count)
{
    char digits[NUMBER_BYTES];
    const char *end = format_count(digits, count);
    for (const char *digit = digits; digit < end; digit++) {
        if (digit > digits && (end - digit) % 3 == 0)
            add_html(html, ",");
        buffer_add(html, (Text){digit, 1});
    }
}

void add_file_link(Buffer *html, const char *path, const char *text)
{
    add_html(html, "<a class=\"file\" href=\"");
    add_url(html, text_of(path));
    add_wrapped(html, "\">", text_of(text), "</a>");
}
