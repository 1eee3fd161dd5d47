#include "report/html.h"

#include <ctype.h>
#include <limits.h>
#include <stdarg.h>
#include <stdio.h>

void add_html(Buffer *html, const char *markup)
{
    buffer_add(html, text_of(markup));
}

void add_format(Buffer *html, const char *format, ...)
{
    va_list arguments, again;
    va_start(arguments, format);
    va_copy(again, arguments);
    size_t length = (size_t)vsnprintf(NULL, 0, format, arguments);
    vsnprintf(buffer_room(html, length + 1), length + 1, format, again);
    html->length += length;
    va_end(again);
    va_end(arguments);
}

void add_text(Buffer *html, Text text)
{
    static const char *const entities[UCHAR_MAX + 1] = {
        ['&'] = "&amp;", ['<'] = "&lt;", ['>'] = "&gt;", ['"'] = "&quot;"};
    for (size_t i = 0; i < text.length; i++) {
        const char *entity = entities[(unsigned char)text.bytes[i]];
        buffer_add(html, entity ? text_of(entity) : (Text){text.bytes + i, 1});
    }
}

void add_wrapped(Buffer *html, const char *opening, Text text, const char *closing)
{
    add_html(html, opening);
    add_text(html, text);
    add_html(html, closing);
}

static void add_url(Buffer *html, Text text)
{
    for (size_t i = 0; i < text.length; i++) {
        unsigned char byte = (unsigned char)text.bytes[i];
        if (isalnum(byte) || byte == '-' || byte == '.' || byte == '_' || byte == '/')
            buffer_add(html, (Text){text.bytes + i, 1});
        else
            add_format(html, "%%%02X", byte);
    }
}

void add_json(Buffer *json, Text text)
{
    add_html(json, "\"");
    size_t copied = 0;
    for (size_t i = 0; i < text.length; i++) {
        unsigned char byte = (unsigned char)text.bytes[i];
        if (byte < ' ' || byte == '"' || byte == '\\') {
            buffer_add(json, (Text){text.bytes + copied, i - copied});
            add_format(json, "\\u%04X", byte);
            copied = i + 1;
        }
    }
    buffer_add(json, (Text){text.bytes + copied, text.length - copied});
    add_html(json, "\"");
}

void add_file_link(Buffer *html, const char *path, const char *text)
{
    add_html(html, "<a class=\"file\" href=\"");
    add_url(html, text_of(path));
    add_wrapped(html, "\">", text_of(text), "</a>");
}
