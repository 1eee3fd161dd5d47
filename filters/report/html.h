// Text into HTML. Whatever comes from a table or a file name passes through one of these.
#pragma once

#include "base/messages.h"
#include "base/text.h"

// Markup, as it is.
void add_html(Buffer *html, const char *markup);
// The same with numbers, or with strings of our own.
PRINTF_LIKE(2) void add_format(Buffer *html, const char *format, ...);
// For an element's content or an attribute in double quotes.
void add_text(Buffer *html, Text text);
// Markup around text.
void add_wrapped(Buffer *html, const char *opening, Text text, const char *closing);
void add_json(Buffer *json, Text text);
// A link to a file beside the page, which the script turns into a download if the page holds it.
void add_file_link(Buffer *html, const char *path, const char *text);
