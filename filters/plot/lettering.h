// Text on its way to gnuplot, which cannot measure it: the viewer of an SVG picks the font.
#pragma once

#include "base/text.h"

// Pixels at the theme's usual font size, and those of one character of the terminal.
enum { EM = 12, CELL_WIDTH = 8, LINE_HEIGHT = 16 };

// In ems. Seldom too little: it goes by DejaVu Sans, the widest of the usual sans-serif fonts.
double text_width(const char *text, bool in_terminal);
// The length in bytes of the text's longest start that is no wider than this.
int bytes_within(const char *text, double ems, bool in_terminal);

// Appends valid UTF-8 as a cell that gnuplot's strcol() reads back whole.
void add_escaped(Buffer *out, const char *text);

// The text's characters that no installed font has, with a note on stderr; or NULL. In a PNG or PDF
// gnuplot would draw each as a box the size of the page, so the theme replaces them.
char *letters_without_font(const char *text);
