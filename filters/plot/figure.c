#include "plot/figure.h"

#include "base/memory.h"
#include "plot/escape.h"
#include "plot/lettering.h"
#include "tsv/numbers.h"

#include <ctype.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

enum { MAX_NAME_LETTERS = 80, MAX_TERMINAL_LETTERS = 32 };
// gnuplot cuts a cell at 1,024 bytes, and an escaped letter takes up to four.
enum { MAX_CELL_LETTERS = 200 };

static const char *const part_names[PARTS] = {"key",  "panel", "row",  "column", "sector",
                                              "name", "bar",   "cell", "point"};

void figure_free(Figure *figure)
{
    for (size_t i = 0; i < PARTS; i++)
        free(figure->parts[i].bytes);
    for (size_t i = 0; i < figure->string_count; i++)
        free(figure->strings[i]);
    free((void *)figure->strings);
    free(figure->settings.bytes);
    free(figure->caption.bytes);
}

static const char *keep_formatted(Figure *figure, const char *format, va_list arguments)
{
    char *string = NULL;
    if (vasprintf(&string, format, arguments) < 0)
        fail("out of memory");
    figure->strings = (char **)grow((void *)figure->strings, &figure->string_capacity,
                                    figure->string_count + 1, sizeof string);
    return figure->strings[figure->string_count++] = string;
}

const char *figure_string(Figure *figure, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *string = keep_formatted(figure, format, arguments);
    va_end(arguments);
    return string;
}

const char *two_decimals(Figure *figure, double value)
{
    return isnan(value) ? "NA" : figure_string(figure, "%.2f", fabs(value) < 0.005 ? 0 : value);
}

const char *capitalised(Figure *figure, const char *text)
{
    return *text ? figure_string(figure, "%c%s", toupper((unsigned char)*text), text + 1) : text;
}

static const char *after_letters(const char *text, int count)
{
    while (*text && count-- > 0)
        take_letter(&text);
    return text;
}

const char *drawn_name(Figure *figure, Text name)
{
    const char *whole = figure_string(figure, "%.*s", (int)name.length, name.bytes);
    const char *end =
        after_letters(whole, in_terminal(figure) ? MAX_TERMINAL_LETTERS : MAX_NAME_LETTERS);
    return *end ? figure_string(figure, "%.*s…", (int)(end - whole), whole) : whole;
}

void add_caption(Figure *figure, const char *format, ...)
{
    if (figure->caption.length)
        buffer_add(&figure->caption, text_of(" "));
    va_list arguments;
    va_start(arguments, format);
    buffer_add(&figure->caption, text_of(keep_formatted(figure, format, arguments)));
    va_end(arguments);
}

void add_credit(Figure *figure, const char *text)
{
    if (figure->caption.length && *text)
        buffer_add(&figure->caption, text_of("\n"));
    buffer_add(&figure->caption, text_of(text));
}

static void add_cell(Buffer *out, double value)
{
    char cell[1 + NUMBER_BYTES] = "\t";
    buffer_add(out, text_between(cell, format_number(cell + 1, value)));
}

static void add_line(const Figure *figure, Buffer *out, const char *part, const char *text,
                     const double *numbers, size_t count)
{
    buffer_add(out, text_of(part));
    buffer_add(out, text_of("\t"));
    add_escaped(out, text);
    add_cell(out, round(100 * text_width(text, in_terminal(figure))) / 100);
    Text columns = text_of(figure->columns), name;
    for (size_t i = 0; text_split(&columns, '\t', &name); i++)
        add_cell(out, i < count ? numbers[i] : NAN);
    buffer_add(out, text_of("\n"));
}

void add_setting(Figure *figure, const char *name, const char *text)
{
    // An empty text must still take the place of the script's own.
    for (text = text && !*text ? " " : text; text && *text;) {
        const char *end = after_letters(text, MAX_CELL_LETTERS);
        add_line(figure, &figure->settings, name,
                 figure_string(figure, "%.*s", (int)(end - text), text), NULL, 0);
        text = end;
    }
}

// gnuplot's real() takes an exponent only after a point.
static const char *setting_number(Figure *figure, double value)
{
    char digits[NUMBER_BYTES + 1];
    *format_number(digits, value) = '\0';
    return strchr(digits, 'e') ? figure_string(figure, "%.17e", value)
                               : figure_string(figure, "%s", digits);
}

void add_number_setting(Figure *figure, const char *name, double value)
{
    add_setting(figure, name, setting_number(figure, value));
}

void add_range_setting(Figure *figure, const char *name, Range range)
{
    add_setting(figure, name,
                figure_string(figure, "%s %s", setting_number(figure, range.low),
                              setting_number(figure, range.high)));
}

void add_row(Figure *figure, Part part, const char *text, const double *numbers, size_t count)
{
    add_line(figure, &figure->parts[part], part_names[part], text, numbers, count);
    if (part == KEY) {
        figure->key_count++;
        figure->key_width = fmax(figure->key_width, text_width(text, in_terminal(figure)));
    }
}

// The margins are those of plots/theme.gp, rounded up: in a larger frame, names only move apart.
Point expected_frame(const Figure *figure, Point wanted)
{
    const Canvas *canvas = &figure->canvas;
    if (in_terminal(figure)) {
        double width = fmin(wanted.x, canvas->width - 13 * CELL_WIDTH);
        return (Point){width, wanted.y * width / wanted.x};
    }
    if (canvas->width == 0)
        return wanted;
    double scale = canvas->font_size > 0 ? EM / canvas->font_size : 1;
    double height = fmax(canvas->height * scale - 10 * EM, 4 * EM);
    double key_columns =
        figure->key_count > 4 ? ceil((double)figure->key_count * 1.15 * EM / height) : 0;
    double beside = (9 + key_columns * (figure->key_width + 4)) * EM;
    return (Point){fmax(canvas->width * scale - beside, 4 * EM), height - EM};
}

static void add_page_settings(Figure *figure)
{
    const Canvas *canvas = &figure->canvas;
    add_setting(figure, "title", figure->title);
    add_setting(figure, "x_label", figure->x_label);
    add_setting(figure, "y_label", figure->y_label);
    add_setting(figure, "caption", figure->caption.length ? figure->caption.bytes : NULL);
    add_setting(figure, "font", canvas->font);
    if (canvas->font_size > 0)
        add_number_setting(figure, "font_size", canvas->font_size);
    if (canvas->width > 0)
        add_number_setting(figure, "page_width", canvas->width);
    if (canvas->height > 0)
        add_number_setting(figure, "page_height", canvas->height);
}

Buffer figure_table(Figure *figure)
{
    add_page_settings(figure);
    Buffer rows = {0}, table = {0};
    buffer_add(&rows, buffer_text(&figure->settings));
    for (size_t i = 0; i < PARTS; i++)
        buffer_add(&rows, buffer_text(&figure->parts[i]));

    buffer_add(&table, text_of(figure_string(figure, "part\ttext\twidth\t%s\n", figure->columns)));
    // The viewer of an SVG, and the terminal, have fonts of their own.
    bool needs_fonts = figure->canvas.format != SVG && !in_terminal(figure);
    char *missing = needs_fonts ? letters_without_font(rows.bytes) : NULL;
    if (missing)
        add_line(figure, &table, "no_font", missing, NULL, 0);
    buffer_add(&table, buffer_text(&rows));
    free(missing);
    free(rows.bytes);
    return table;
}
