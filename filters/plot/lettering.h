// How much room text takes. gnuplot cannot tell, because the viewer of an SVG picks the font.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// Pixels at the theme's usual font size, and those of one character of the terminal.
enum { EM = 12, CELL_WIDTH = 8, LINE_HEIGHT = 16 };

// Returns the first character of valid UTF-8, and moves past it.
int32_t take_letter(const char **text);

// In ems. Seldom too little: it goes by DejaVu Sans, the widest of the usual sans-serif fonts.
double text_width(const char *text, bool in_terminal);
