#include "plot/lettering.h"

#include "base/memory.h"

#include <utf8proc.h>

// Of the characters from space to tilde, in hundredths of an em.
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
