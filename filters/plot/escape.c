#include "plot/escape.h"

#include "base/memory.h"
#include "base/messages.h"
#include "plot/child.h"
#include "plot/lettering.h"

#include <stdio.h>
#include <stdlib.h>
#include <utf8proc.h>

enum { CODE_POINTS = 0x110000 };

void add_escaped(Buffer *out, const char *text)
{
    bool in_octal = false;
    for (const char *at = text; *at;) {
        const char *start = at;
        int32_t letter = take_letter(&at);
        // gnuplot cuts a cell at a quote, and trims its ends. Version 5 would take a digit that
        // follows an octal escape for part of it.
        in_octal = letter == '"' || letter == '\\' || letter == '\n' ||
                   (letter == ' ' && (start == text || !*at)) ||
                   (in_octal && letter >= '0' && letter <= '9');
        char octal[8];
        if (in_octal)
            snprintf(octal, sizeof octal, "\\%03o", (unsigned char)letter);
        bool xml_forbids = letter == 0xfffe || letter == 0xffff;
        buffer_add(out, in_octal      ? text_of(octal)
                        : xml_forbids ? text_of("\uFFFD")
                                      : text_between(start, at));
    }
}

// fontconfig lists each font's characters as "20-7e a0 ...".
static bool *list_glyphs(void)
{
    bool *has_glyph = allocate(CODE_POINTS, sizeof *has_glyph);
    Child fonts = run_child((char *[]){"fc-list", "--format=%{charset} ", NULL}, text_of(""));
    if (!fonts.succeeded)
        memset(has_glyph, true, CODE_POINTS);
    buffer_add(&fonts.output, text_of(" "));
    for (char *at = fonts.output.bytes; *at; at += *at != '\0') {
        unsigned long first = strtoul(at, &at, 16);
        unsigned long last = *at == '-' ? strtoul(at + 1, &at, 16) : first;
        if (first <= last && last < CODE_POINTS)
            memset(has_glyph + first, true, last - first + 1);
    }
    free(fonts.output.bytes);
    free(fonts.errors.bytes);
    return has_glyph;
}

char *letters_without_font(const char *text)
{
    bool *is_settled = NULL; // listing the fonts takes long, and ASCII needs no list
    Buffer missing = {0};
    while (*text) {
        if ((signed char)*text > 0) {
            text++;
            continue;
        }
        const char *start = text;
        int32_t code = take_letter(&text);
        is_settled = is_settled ? is_settled : list_glyphs();
        if (!is_settled[code] && !utf8proc_get_property(code)->ignorable)
            buffer_add(&missing, text_between(start, text));
        is_settled[code] = true;
    }
    if (missing.length)
        note("no installed font has '%.*s', which PNG and PDF show as \uFFFD; install one, or "
             "write SVG",
             SHOWN(buffer_text(&missing)));
    free(is_settled);
    return missing.bytes;
}
