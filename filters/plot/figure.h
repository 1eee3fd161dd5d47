// The table that a script in plots/ draws (docs/figures.md). Each row is `part text width` and the
// kind's own numbers. A run makes one figure, so what is allocated for it lasts to the end.
#pragma once

#include "base/messages.h"
#include "base/names.h"
#include "names/words.h"
#include "plot/canvas.h"
#include "plot/range.h"

// In the table's order. The long parts come last: the theme remembers only the first rows' texts.
typedef enum { KEY, PANEL, ROW, COLUMN, SECTOR, NAME, BAR, CELL, POINT, PARTS } Part;

// Categories are numbered by their rank in size, from 1. The theme has a colour for this many.
enum { COLOURED_RANKS = 40, OTHER_RANK, NO_LABEL = 0, BOTH_LABELS = -1 };

// Every figure of horizontal bars has these, so that the theme can size them all alike.
#define BAR_COLUMNS "rank\tline\tvalue\tlow\thigh\tpanel"
// In ems: the least distance of two names, and what an axis adds to its frame.
#define LEAST_LINE 1.05
#define AXIS_HEIGHT 2.5

typedef struct {
    const char *title, *x_label, *y_label; // NULL for none
    Buffer caption;
} Wording;

// Starts with a canvas, its words and what was typed.
typedef struct {
    Canvas canvas;
    Words words;
    Wording own, typed;  // the user's take the place of the kind's, but captions add up
    const char *columns; // the names of the kind's numbers, between tabs
    Buffer settings, parts[PARTS];
    double key_width; // of all its entries, in ems
} Figure;

static inline bool in_terminal(const Figure *figure)
{
    return figure->canvas.format == PLAIN_TEXT || figure->canvas.format == COLOURED_TEXT;
}

// As format_string(), with the data's words for [item], [Categories] and the like in the format.
PRINTF_LIKE(2) const char *worded(const Figure *figure, const char *format, ...);
// Appends `more`, with the gap before it unless either text is empty.
void add_after(Buffer *text, const char *gap, const char *more);
// As worded(), for the next sentence of the caption.
#define add_caption(figure, ...) add_after(&(figure)->own.caption, " ", worded(figure, __VA_ARGS__))
const char *two_decimals(double value);
// With the first letter in upper case, if it is one of ASCII's.
const char *capitalised(const char *text);

// A name, cut to this share of the page's width.
const char *cut_name(const Figure *figure, const Names *names, size_t id, double share);
// Cut so that two fit a line of the key, or one leaves most of it to a bar.
#define name_of(figure, names, id) cut_name(figure, names, id, 0.4)
// For a title or a caption, which may wrap.
#define full_name(figure, names, id) cut_name(figure, names, id, 0.8)

// A setting is a part whose text, over several rows if it is long, is its value. NULL adds none.
void add_setting(Figure *figure, const char *name, const char *text);
void add_number_setting(Figure *figure, const char *name, double value);
void add_range_setting(Figure *figure, const char *name, Range range);

// The numbers fill the figure's columns from the left; the others are NA.
#define ADD_ROW(figure, part, text, ...)                                                           \
    add_row(figure, part, text, (const double[]){__VA_ARGS__},                                     \
            sizeof((const double[]){__VA_ARGS__}) / sizeof(double))
void add_row(Figure *figure, Part part, const char *text, const double *numbers, size_t count);

// In ems: what the texts and the key so far leave of the page, for the frame and its tics. A page
// without a given size is as wide as fits a sheet of A4, and as high as it needs to be.
Point figure_room(const Figure *figure);
// How many lines of this many ems fit that room beside `other` ems, from 1 to `most`.
size_t lines_fitting(const Figure *figure, double other, double line, size_t most);
// The same for panels of this height, of which a wide page has two in a row.
size_t panels_fitting(const Figure *figure, double height, size_t most);

const char *figure_table(Figure *figure);
