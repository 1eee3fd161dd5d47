#include "plot/lettering.h"

#include "base/memory.h"
#include "base/messages.h"

#include <stdio.h>
#include <stdlib.h>
#include <utf8proc.h>

enum { CODE_POINTS = 0x110000 };

// Of the characters from space to tilde, in hundredths of an em.
static const uint8_t ascii_widths[] = {
    32, 40, 46, 84, 64, 95, 78, 27, 39,  39, 50, 84, 32, 36, 32, 34, 64, 64, 64, 64, 64, 64, 64, 64,
    64, 64, 34, 34, 84, 84, 84, 53, 100, 68, 69, 70, 77, 63, 58, 77, 75, 30, 30, 66, 56, 86, 75, 79,
    60, 79, 69, 63, 61, 73, 68, 99, 69,  61, 69, 39, 34, 39, 84, 50, 50, 61, 63, 55, 63, 62, 35, 63,
    63, 28, 28, 58, 28, 97, 63, 61, 63,  63, 41, 52, 39, 63, 59, 82, 59, 59, 52, 64, 34, 64, 84,
};

// Returns the first character of valid UTF-8, and moves past it.
static int32_t take_letter(const char **text)
{
    utf8proc_int32_t letter = 0;
    utf8proc_ssize_t length = utf8proc_iterate((const utf8proc_uint8_t *)*text, -1, &letter);
    *text += MAX(length, 1);
    return letter;
}

static double letter_width(int32_t letter, bool in_terminal)
{
    int cells = utf8proc_charwidth(letter);
    if (in_terminal)
        return (double)cells * CELL_WIDTH / EM;
    if (letter >= ' ' && letter <= '~')
        return ascii_widths[letter - ' '] / 100.0;
    return cells == 0 ? 0 : cells == 2 ? 1.1 : utf8proc_islower(letter) ? 0.66 : 0.85;
}

double text_width(const char *text, bool in_terminal)
{
    double width = 0;
    while (*text)
        width += letter_width(take_letter(&text), in_terminal);
    return width;
}

int bytes_within(const char *text, double ems, bool in_terminal)
{
    const char *end = text;
    for (const char *at = text; *at && (ems -= letter_width(take_letter(&at), in_terminal)) >= 0;)
        end = at;
    return (int)(end - text);
}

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
        bool xml_forbids = letter == 0xfffe || letter == 0xffff;
        buffer_add(out, in_octal      ? text_of(format_string("\\%03o", letter))
                        : xml_forbids ? text_of("\uFFFD")
                                      : text_between(start, at));
    }
}

// fontconfig lists each font's characters as "20-7e a0 ...".
static bool *list_glyphs(void)
{
    bool *has_glyph = allocate(CODE_POINTS, sizeof *has_glyph);
    // NOLINTNEXTLINE(cert-env33-c): the command is fixed
    FILE *fonts = popen("fc-list --format='%{charset} ' 2>/dev/null", "r");
    for (char word[32], *end; fonts && fscanf(fonts, "%31s", word) == 1;) {
        unsigned long first = strtoul(word, &end, 16);
        unsigned long last = *end == '-' ? strtoul(end + 1, NULL, 16) : first;
        if (first <= last && last < CODE_POINTS)
            memset(has_glyph + first, true, last - first + 1);
    }
    if (!fonts || pclose(fonts) != 0)
        memset(has_glyph, true, CODE_POINTS);
    return has_glyph;
}

char *letters_without_font(const char *text)
{
    bool *is_settled = NULL; // listing the fonts takes long, and ASCII needs no list
    Buffer missing = {0};
    while (*text) {
        const char *start = text;
        int32_t code = take_letter(&text);
        if (code < 0x80)
            continue;
        is_settled = is_settled ? is_settled : list_glyphs();
        if (!is_settled[code] && !utf8proc_get_property(code)->ignorable)
            buffer_add(&missing, text_between(start, text));
        is_settled[code] = true;
    }
    if (missing.length)
        note("no installed font has '%.*s', which PNG and PDF show as \uFFFD; install one, or "
             "write SVG",
             SHOWN(buffer_text(&missing)));
    return missing.bytes;
}
