// How much room text takes. gnuplot cannot tell, because the viewer of an SVG picks the font.
#pragma once

#include "figures/figure.h"

// Returns the first character of valid UTF-8, and moves past it.
int32_t take_letter(const char **text);

// Bold text is as wide as plain text that is this much larger.
#define BOLD 1.15

// Seldom too little: it goes by DejaVu Sans, the widest of the usual sans-serif fonts.
double text_width(const Figure *figure, const char *text, double font);

// A name as it is drawn: whole, unless it is longer than any figure has room for.
const char *drawn_name(Figure *figure, Text name);

// Moves as many words as fit the width from *rest to the line that it returns.
const char *wrap_line(Figure *figure, const char **rest, double width, double font);
