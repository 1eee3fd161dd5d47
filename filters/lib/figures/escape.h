// The one way in which text reaches gnuplot.
#pragma once

#include "figures/figure.h"

// Appends the text as ASCII letters and octal escapes, so that none of it can be a quote, a
// comment, a macro or a command.
void add_escaped_bytes(Buffer *out, Text bytes);
// The same for UTF-8 that is to be drawn, with what the figure's format would mangle made safe.
void add_escaped_text(Figure *figure, Buffer *out, const char *text);
