// Text into HTML. Whatever comes from a table or a file name passes through one of these.
#pragma once

#include "base/text.h"

// Markup, as it is.
void add_html(Buffer *html, const char *markup);
// For an element's content or an attribute in double quotes.
void add_text(Buffer *html, Text text);
// Markup around text.
void add_wrapped(Buffer *html, const char *opening, Text text, const char *closing);
// For a relative address or a fragment.
void add_url(Buffer *html, Text text);
// A JSON string that can stand inside a script element.
void add_json(Buffer *html, Text text);
// With commas between thousands.
void add_count(Buffer *html, size_t count);
// A link to a file beside the page.
void add_file_link(Buffer *html, const char *path, const char *text);
