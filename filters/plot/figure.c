#include "plot/figure.h"

#include "base/memory.h"
#include "plot/lettering.h"
#include "tsv/numbers.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>

// gnuplot cuts a cell at 1,024 bytes, and an escape makes four of one.
enum { MAX_CELL_BYTES = 250 };

// In ems, as in plots/theme.gp.
static const double widest_page = 63, line_height = 1.3, key_gap = 2.4;

static const char *const part_names[PARTS] = {"key",  "panel", "row",  "column", "sector",
                                              "name", "bar",   "cell", "point"};

const char *worded(const Figure *figure, const char *format, ...)
{
    Buffer own = {0};
    add_worded(&own, text_of(format), &figure->words);
    char *string = NULL;
    va_list arguments;
    va_start(arguments, format);
    if (vasprintf(&string, own.bytes, arguments) < 0)
        fail("out of memory");
    va_end(arguments);
    return string;
}

void add_after(Buffer *text, const char *gap, const char *more)
{
    buffer_add(text, text_of(text->length && *more ? gap : ""));
    buffer_add(text, text_of(more));
}

const char *two_decimals(double value)
{
    return isnan(value) ? "NA" : format_string("%.2f", fabs(value) < 0.005 ? 0 : value);
}

const char *capitalised(const char *text)
{
    return *text ? format_string("%c%s", toupper((unsigned char)*text), text + 1) : text;
}

static double page_width(const Figure *figure)
{
    return figure->canvas.width > 0 ? figure->canvas.width / figure->canvas.em : widest_page;
}

const char *cut_name(const Figure *figure, const Names *names, size_t id, double share)
{
    const char *name = text_copy(names_get(names, id));
    double ems = share * page_width(figure);
    if (text_width(name, in_terminal(figure)) <= ems)
        return name;
    return format_string("%.*s…", bytes_within(name, ems - 1, in_terminal(figure)), name);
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
        size_t length = strnlen(text, MAX_CELL_BYTES);
        while ((text[length] & 0xc0) == 0x80) // within a character
            length--;
        add_line(figure, &figure->settings, name, text_copy((Text){text, length}), NULL, 0);
        text += length;
    }
}

// gnuplot's real() takes an exponent only after a point.
static const char *setting_number(double value)
{
    char digits[NUMBER_BYTES + 1];
    *format_number(digits, value) = '\0';
    return strchr(digits, 'e') ? format_string("%.17e", value) : text_copy(text_of(digits));
}

void add_number_setting(Figure *figure, const char *name, double value)
{
    add_setting(figure, name, setting_number(value));
}

void add_range_setting(Figure *figure, const char *name, Range range)
{
    add_setting(figure, name,
                format_string("%s %s", setting_number(range.low), setting_number(range.high)));
}

void add_row(Figure *figure, Part part, const char *text, const double *numbers, size_t count)
{
    add_line(figure, &figure->parts[part], part_names[part], text, numbers, count);
    if (part == KEY)
        figure->key_width += text_width(text, in_terminal(figure)) + key_gap;
}

// What the figure says in the end.
static Wording final_wording(const Figure *figure)
{
    const Wording *own = &figure->own, *typed = &figure->typed;
    Wording all = {.title = typed->title ? typed->title : own->title,
                   .x_label = typed->x_label ? typed->x_label : own->x_label,
                   .y_label = typed->y_label ? typed->y_label : own->y_label};
    buffer_add(&all.caption, buffer_text(&own->caption));
    add_after(&all.caption, "\n", buffer_text(&typed->caption).bytes);
    return all;
}

static double lines_of(const char *text, double width)
{
    double lines = 0;
    for (Text rest = text_of(text ? text : ""), line; text_split(&rest, '\n', &line);)
        lines += ceil(text_width(text_copy(line), false) / width);
    return lines;
}

Point figure_room(const Figure *figure)
{
    Wording all = final_wording(figure);
    double width = page_width(figure) - (in_terminal(figure) ? 4 : 2);
    // A sentence on what had no room may yet be added.
    double lines = lines_of(all.title, width / 1.15) + lines_of(all.caption.bytes, width) + 1 +
                   lines_of(all.x_label, width) + ceil(1.1 * figure->key_width / width);
    double height = figure->canvas.height / figure->canvas.em - lines * line_height - 2;
    return (Point){fmax(width - (all.y_label ? line_height : 0), 4),
                   figure->canvas.height > 0 ? fmax(height, 4) : INFINITY};
}

size_t lines_fitting(const Figure *figure, double other, double line, size_t most)
{
    return (size_t)fmax(fmin((figure_room(figure).y - other) / line, (double)most), 1);
}

size_t panels_fitting(const Figure *figure, double height, size_t most)
{
    return MIN(most, lines_fitting(figure, 0, height, most) * (page_width(figure) >= 50 ? 2 : 1));
}

const char *figure_table(Figure *figure)
{
    const Canvas *canvas = &figure->canvas;
    Wording all = final_wording(figure);
    add_setting(figure, "title", all.title);
    add_setting(figure, "x_label", all.x_label);
    add_setting(figure, "y_label", all.y_label);
    add_setting(figure, "caption", all.caption.length ? all.caption.bytes : NULL);
    add_setting(figure, "font", canvas->font);
    if (canvas->em != EM)
        add_number_setting(figure, "font_size", canvas->em);
    if (canvas->width > 0)
        add_number_setting(figure, "page_width", canvas->width);
    if (canvas->height > 0)
        add_number_setting(figure, "page_height", canvas->height);

    Buffer *rows = &figure->settings, missing = {0};
    for (size_t i = 0; i < PARTS; i++)
        buffer_add(rows, buffer_text(&figure->parts[i]));
    // The viewer of an SVG, and the terminal, have fonts of their own.
    bool needs_fonts = canvas->format != SVG && !in_terminal(figure);
    char *letters = needs_fonts ? letters_without_font(rows->bytes) : NULL;
    if (letters)
        add_line(figure, &missing, "no_font", letters, NULL, 0);
    return format_string("part\ttext\twidth\t%s\n%s%s", figure->columns,
                         buffer_text(&missing).bytes, rows->bytes);
}
