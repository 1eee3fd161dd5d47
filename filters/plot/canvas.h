// What a figure is drawn on, from what the user typed.
#pragma once

#include "base/text.h"

// Lengths are in pixels, 96 to the inch.
typedef struct {
    enum { SVG, PNG, PDF, PLAIN_TEXT, COLOURED_TEXT, ANY_FORMAT } format;
    double width, height; // 0 leaves it to the script
    const char *font;     // NULL leaves it to the theme
    double em;            // the font's size
    bool lines_wrap;      // if they are wider than the canvas, as on a screen
} Canvas;

// "svg" and so on, which tells a script the format.
const char *file_ending(const Canvas *canvas);

// For a file whose ending names its format; NULL means the terminal.
Canvas canvas_for(const char *path);
// "800x600", or with a unit: "85x60mm".
void set_canvas_size(Canvas *canvas, const char *size);
// "Times", "Times,8", ",8" or "", with the size in points.
void set_canvas_font(Canvas *canvas, const char *font);

// Whether a file that starts so is a figure of gnuplot's, in any of the formats.
bool is_figure(Text start);
