// A figure in preparation: the numbers and texts that a script in plots/ draws.
// Lengths are in pixels. A character of the terminal counts as CELL_WIDTH by LINE_HEIGHT.
#pragma once

#include "base/memory.h"
#include "base/messages.h"
#include "base/text.h"
#include "figures/axis.h"
#include "figures/palette.h"

typedef enum { FORMAT_TERMINAL, FORMAT_SVG, FORMAT_PNG, FORMAT_PDF } Format;

enum { CELL_WIDTH = 8, LINE_HEIGHT = 16, PAGE_MARGIN = 16 };
// Font sizes, which plots/theme.gp takes from here.
enum { TITLE_FONT = 15, BODY_FONT = 12, SMALL_FONT = 11, TINY_FONT = 9 };
enum { MAX_BLOCKS = 24, MAX_KEYS = 64, MAX_PANELS = 12 };

typedef struct Figure Figure;

// A table for gnuplot, which the script knows as $name.
typedef struct {
    const char *name;
    Figure *figure;
    Buffer rows;
} Block;

typedef struct {
    Colour colour;
    Shape shape;
    char letter; // stands for both in the terminal; 0 for none
} Marker;

typedef struct {
    Marker marker;
    const char *text;
} Key;

struct Figure {
    Format format;
    double terminal_width;
    bool is_on_screen; // and not drawn as text into a pipe or file

    const char *title, *x_label, *y_label;
    Buffer caption;
    const char *legend_title;
    Key keys[MAX_KEYS];
    size_t key_count;

    Axis x, y;
    double width, height;      // inside the frame of a panel
    double left, right, below; // the room around it for tick labels and the like
    size_t panels, panels_across;
    const char *headings[MAX_PANELS];

    Buffer variables;
    Block blocks[MAX_BLOCKS];
    size_t block_count;
    char **strings;
    size_t string_count, string_capacity;
    bool *has_glyph; // by code point, once it is needed
    size_t missing_glyphs;
};

Figure *figure_new(Format format);
void figure_free(Figure *figure);

static inline bool in_terminal(const Figure *figure)
{
    return figure->format == FORMAT_TERMINAL;
}

// A string that lives as long as the figure.
PRINTF_LIKE(2) const char *figure_string(Figure *figure, const char *format, ...);
const char *figure_number(Figure *figure, NumberFormat format, double value);
// Adds a sentence to the caption.
PRINTF_LIKE(2) void add_caption(Figure *figure, const char *format, ...);
// Adds a line of its own to the caption, unless the text is empty.
void add_credit(Figure *figure, const char *text);
void add_key(Figure *figure, Marker marker, const char *text);
// What gnuplot calls the marker's shape.
int point_type(const Figure *figure, Marker marker);

// Variables of the script.
void set_number(Figure *figure, const char *name, double value);
void set_text(Figure *figure, const char *name, const char *text);

// The block of this name, which is created if there is none.
Block *figure_block(Figure *figure, const char *name);
// Adds a row of numbers, and after them a text unless that is NULL.
#define ADD_ROW(block, text, ...)                                                                  \
    add_row(block, text, (const double[]){__VA_ARGS__},                                            \
            sizeof((const double[]){__VA_ARGS__}) / sizeof(double))
void add_row(Block *block, const char *text, const double *numbers, size_t count);
// Ends a line or an outline; twice in a row, it ends the part that belongs to a panel.
void add_break(Block *block);
