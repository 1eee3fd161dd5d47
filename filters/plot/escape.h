// Text on its way to gnuplot. It travels only in cells of the table, never in a command.
#pragma once

#include "base/text.h"

// Appends valid UTF-8 as a cell that gnuplot's strcol() reads back whole.
void add_escaped(Buffer *out, const char *text);

// A new string of the text's characters that no installed font has, with a note on stderr; or NULL.
// In a PNG or PDF gnuplot would draw each as a box the size of the page, so the theme replaces
// them.
char *letters_without_font(const char *text);
