#include "figures/lettering.h"

#include <utf8proc.h>

enum { MAX_NAME_LETTERS = 80, MAX_TERMINAL_LETTERS = 32 };

// Of the characters from space to tilde, in hundredths of the font size.
static const uint8_t ascii_widths[] = {
    32, 40, 46, 84, 64, 95, 78, 27, 39,  39, 50, 84, 32, 36, 32, 34, 64, 64, 64, 64, 64, 64, 64, 64,
    64, 64, 34, 34, 84, 84, 84, 53, 100, 68, 69, 70, 77, 63, 58, 77, 75, 30, 30, 66, 56, 86, 75, 79,
    60, 79, 69, 63, 61, 73, 68, 99, 69,  61, 69, 39, 34, 39, 84, 50, 50, 61, 63, 55, 63, 62, 35, 63,
    63, 28, 28, 58, 28, 97, 63, 61, 63,  63, 41, 52, 39, 63, 59, 82, 59, 59, 52, 64, 34, 64, 84,
};

int32_t take_letter(const char **text)
{
    utf8proc_int32_t letter = 0;
    utf8proc_ssize_t length = utf8proc_iterate((const utf8proc_uint8_t *)*text, -1, &letter);
    *text += MAX(length, 1);
    return letter;
}

static double letter_width(const Figure *figure, int32_t letter, double font)
{
    int cells = utf8proc_charwidth(letter);
    if (in_terminal(figure))
        return cells * CELL_WIDTH;
    if (letter >= ' ' && letter <= '~')
        return ascii_widths[letter - ' '] * font / 100;
    return font * (cells == 0 ? 0 : cells == 2 ? 1.1 : utf8proc_islower(letter) ? 0.66 : 0.85);
}

double text_width(const Figure *figure, const char *text, double font)
{
    double width = 0;
    while (*text)
        width += letter_width(figure, take_letter(&text), font);
    return width;
}

const char *drawn_name(Figure *figure, Text name)
{
    const char *whole = figure_string(figure, "%.*s", (int)name.length, name.bytes);
    const char *end = whole;
    int room = in_terminal(figure) ? MAX_TERMINAL_LETTERS : MAX_NAME_LETTERS;
    while (*end && room-- > 0)
        take_letter(&end);
    return *end ? figure_string(figure, "%.*s…", (int)(end - whole), whole) : whole;
}

const char *wrap_line(Figure *figure, const char **rest, double width, double font)
{
    const char *start = *rest, *end = start, *last_space = NULL;
    while (*end && *end != '\n') {
        const char *next = end;
        last_space = *end == ' ' ? end : last_space;
        width -= letter_width(figure, take_letter(&next), font);
        if (width < 0 && end > start) {
            end = last_space ? last_space : end;
            break;
        }
        end = next;
    }
    *rest = end + (*end == ' ' || *end == '\n');
    return figure_string(figure, "%.*s", (int)(end - start), start);
}
