// The table that a script in plots/ draws (docs/figures.md). Each row is `part text width` and the
// kind's own numbers. The rows of a part stand together, so that gnuplot can skip to them.
#pragma once

#include "base/messages.h"
#include "base/text.h"
#include "plot/range.h"

// In the table's order. The long parts come last, as the theme remembers only the first rows'
// texts.
typedef enum { KEY, PANEL, ROW, COLUMN, SECTOR, NAME, BAR, CELL, POINT, PARTS } Part;

// Categories are numbered by their rank in size, from 1. The theme has a colour for this many.
enum { COLOURED_RANKS = 40, OTHER_RANK, NO_LABEL = 0, BOTH_LABELS = -1 };

// What the figure is drawn on. Lengths are in pixels, 96 to the inch.
typedef struct {
    enum { SVG, PNG, PDF, PLAIN_TEXT, COLOURED_TEXT, ANY_FORMAT } format;
    double width, height; // 0 leaves it to the script
    const char *font;     // NULL leaves it to the theme
    double font_size;     // 0 does so too
    bool lines_wrap;      // if they are wider than the canvas, as on a screen
} Canvas;

// Starts as {.canvas = ...}.
typedef struct {
    Canvas canvas;
    const char *columns;                   // the names of the kind's numbers, between tabs
    const char *title, *x_label, *y_label; // NULL leaves it to the script
    Buffer caption, settings, parts[PARTS];
    size_t key_count;
    double key_width; // of the widest text in the key, in ems
    char **strings;
    size_t string_count, string_capacity;
} Figure;

void figure_free(Figure *figure);

static inline bool in_terminal(const Figure *figure)
{
    return figure->canvas.format == PLAIN_TEXT || figure->canvas.format == COLOURED_TEXT;
}

// Strings that live as long as the figure.
PRINTF_LIKE(2) const char *figure_string(Figure *figure, const char *format, ...);
const char *two_decimals(Figure *figure, double value);
// With the first letter in upper case, if it is one of ASCII's.
const char *capitalised(Figure *figure, const char *text);
// A name as it is drawn: whole, unless it is longer than any figure has room for.
const char *drawn_name(Figure *figure, Text name);

// Adds a sentence to the caption.
PRINTF_LIKE(2) void add_caption(Figure *figure, const char *format, ...);
// Adds a line of its own to the caption, unless the text is empty.
void add_credit(Figure *figure, const char *text);

// A setting is a part whose text, over several rows if it is long, is its value. A NULL text adds
// none.
void add_setting(Figure *figure, const char *name, const char *text);
void add_number_setting(Figure *figure, const char *name, double value);
void add_range_setting(Figure *figure, const char *name, Range range);

// The numbers fill the figure's columns from the left; the others are NA.
#define ADD_ROW(figure, part, text, ...)                                                           \
    add_row(figure, part, text, (const double[]){__VA_ARGS__},                                     \
            sizeof((const double[]){__VA_ARGS__}) / sizeof(double))
void add_row(Figure *figure, Part part, const char *text, const double *numbers, size_t count);

// About the size of the frame that a script will get, once the key is complete, if it asks for this
// one. In pixels at the usual font size. Names are placed for it.
Point expected_frame(const Figure *figure, Point wanted);

// The finished table. The caller frees its bytes.
Buffer figure_table(Figure *figure);
