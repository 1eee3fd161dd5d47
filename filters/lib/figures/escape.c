#include "figures/escape.h"

#include "base/child.h"
#include "figures/lettering.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <utf8proc.h>

enum { CODE_POINTS = 0x110000 };

#define REPLACEMENT "\xef\xbf\xbd"

// Digits are escaped too, as they would lengthen an escape before them.
void add_escaped_bytes(Buffer *out, Text bytes)
{
    for (size_t i = 0; i < bytes.length; i++) {
        unsigned char byte = (unsigned char)bytes.bytes[i];
        char escaped[8];
        snprintf(escaped, sizeof escaped, isalpha(byte) ? "%c" : "\\%03o", byte);
        buffer_add(out, text_of(escaped));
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

// In a PNG or PDF, gnuplot 5.4 draws a character that no font has as a box the size of the page.
static bool lacks_glyph(Figure *figure, int32_t code, Text letter)
{
    bool needs_fonts = figure->format == FORMAT_PNG || figure->format == FORMAT_PDF;
    if (!needs_fonts || code < 0x80 || utf8proc_get_property(code)->ignorable)
        return false;
    if (!figure->has_glyph)
        figure->has_glyph = list_glyphs();
    if (!figure->has_glyph[code] && !figure->missing_glyphs++)
        note("no installed font has '%.*s', which is drawn as " REPLACEMENT
             "; install one, or write SVG",
             SHOWN(letter));
    return !figure->has_glyph[code];
}

void add_escaped_text(Figure *figure, Buffer *out, const char *text)
{
    bool is_xml = figure->format == FORMAT_SVG;
    for (const char *at = text; *at;) {
        const char *start = at;
        int32_t code = take_letter(&at);
        Text letter = text_between(start, at);
        // gnuplot passes on "&#x" and "]]>" as they are. XML forbids that, and U+FFFE and U+FFFF.
        if (is_xml && strncmp(start, "&#x", 3) == 0)
            letter = text_of("&#x26;");
        else if (is_xml && start - text >= 2 && strncmp(start - 2, "]]>", 3) == 0)
            letter = text_of("&#x3e;");
        else if (code == 0xfffe || code == 0xffff || lacks_glyph(figure, code, letter))
            letter = text_of(REPLACEMENT);
        add_escaped_bytes(out, letter);
    }
}
