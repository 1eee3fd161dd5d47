#include "figures/page.h"

#include "figures/lettering.h"

enum { LEAST_PAGE_WIDTH = 560, KEY_INDENT = 24, KEY_GAP = 16, PANEL_GAP = 16, TICK_ROOM = 10 };

double fitted_height(const Figure *figure, double wanted)
{
    return in_terminal(figure) ? ceil(wanted / LINE_HEIGHT) * LINE_HEIGHT : ceil(wanted);
}

double fitted_width(const Figure *figure, double wanted)
{
    if (!in_terminal(figure))
        return ceil(wanted);
    double room = figure->terminal_width - 2 * PAGE_MARGIN - figure->left - figure->right;
    return fmax(floor(fmin(room, wanted) / CELL_WIDTH), 24) * CELL_WIDTH;
}

void set_frame(Figure *figure, double width, double height)
{
    figure->left = in_terminal(figure) ? 9 * CELL_WIDTH : 0;
    figure->width = fitted_width(figure, width);
    figure->height = fitted_height(figure, height * figure->width / width);
}

void set_panels(Figure *figure, size_t count, size_t across)
{
    size_t rows = in_terminal(figure) ? count : (count + across - 1) / across;
    figure->panels = count;
    figure->panels_across = (count + rows - 1) / rows;
}

static double widest_tick(Figure *figure, Axis axis)
{
    NumberFormat format = number_format(axis.range, axis.step);
    return fmax(text_width(figure, figure_number(figure, format, axis.range.low), SMALL_FONT),
                text_width(figure, figure_number(figure, format, axis.range.high), SMALL_FONT));
}

void number_x_axis(Figure *figure, Range range)
{
    double widest = widest_tick(figure, (Axis){range, round_step(range, 8)});
    figure->x = (Axis){range, round_step(range, figure->width / fmax(widest + 20, 50))};
    figure->below = LINE_HEIGHT + 6;
    figure->right = fmax(figure->right, widest / 2 - TICK_ROOM);
}

void number_y_axis(Figure *figure, Range range)
{
    figure->y = (Axis){range, round_step(range, figure->height / 44)};
    figure->left = fmax(figure->left, widest_tick(figure, figure->y) + TICK_ROOM + 2);
}

// The page is filled from the top: these functions take the height reached, and return the new one.

static double add_paragraph(Figure *figure, const char *block, const char *text, double font,
                            double page_width, double top)
{
    double line = in_terminal(figure) ? LINE_HEIGHT : ceil(font * 1.25);
    Block *lines = figure_block(figure, block);
    while (*text) {
        const char *words = wrap_line(figure, &text, page_width - 2 * PAGE_MARGIN, font);
        ADD_ROW(lines, words, PAGE_MARGIN, top + line / 2);
        top += line;
    }
    return top;
}

static double key_width(const Figure *figure, size_t key)
{
    return KEY_INDENT + text_width(figure, figure->keys[key].text, BODY_FONT) + KEY_GAP;
}

static void add_legend_entry(Figure *figure, const Key *key, double x, double y)
{
    Marker marker = key->marker;
    bool is_line = marker.shape == SHAPE_LINE || marker.shape == SHAPE_DASHES;
    if (is_line && !(in_terminal(figure) && marker.letter))
        ADD_ROW(figure_block(figure, marker.shape == SHAPE_LINE ? "key_lines" : "key_dashes"), NULL,
                x, y, KEY_INDENT - 6, 0, marker.colour);
    else
        ADD_ROW(figure_block(figure, "key_points"), NULL, x + CELL_WIDTH, y,
                point_type(figure, marker), marker.colour);
    ADD_ROW(figure_block(figure, "key_texts"), key->text, x + KEY_INDENT, y);
}

// Entries run from left to right, and on into further lines; with no room, they form a column.
static double add_legend(Figure *figure, double left, double room, double top)
{
    double line = in_terminal(figure) ? LINE_HEIGHT : 20, x = 0;
    if (figure->legend_title) {
        ADD_ROW(figure_block(figure, "key_texts"), figure->legend_title, left, top + line / 2);
        top += line;
    }
    for (size_t key = 0; key < figure->key_count; key++) {
        if (x > 0 && x + key_width(figure, key) > room + KEY_GAP) {
            x = 0;
            top += line;
        }
        add_legend_entry(figure, &figure->keys[key], left + x, top + line / 2);
        x += key_width(figure, key);
    }
    return figure->key_count ? top + line : top;
}

// The width of the legend as a column beside the panels, or 0 if it goes above them.
static double legend_column(const Figure *figure)
{
    if (in_terminal(figure) || (figure->key_count <= 4 && !figure->legend_title))
        return 0;
    double width = figure->legend_title ? text_width(figure, figure->legend_title, BODY_FONT) : 0;
    for (size_t key = 0; key < figure->key_count; key++)
        width = fmax(width, key_width(figure, key) - KEY_GAP);
    return width + KEY_GAP;
}

static double panel_pitch(const Figure *figure)
{
    return figure->left + figure->width + figure->right + PANEL_GAP;
}

// Returns the number of lines in the longest.
static int add_headings(Figure *figure, double left, double top, double row_pitch, Block *block)
{
    int most = 0;
    for (size_t panel = 0; panel < figure->panels; panel++) {
        size_t row = panel / figure->panels_across, column = panel % figure->panels_across;
        const char *rest = figure->headings[panel] ? figure->headings[panel] : "";
        for (int line = 0; *rest; most = MAX(most, line)) {
            const char *words = wrap_line(figure, &rest, figure->width, BODY_FONT * BOLD);
            if (block)
                ADD_ROW(block, words, left + (double)column * panel_pitch(figure),
                        top + (double)row * row_pitch + (line + 0.5) * LINE_HEIGHT);
            line++;
        }
    }
    return most;
}

static double add_panels(Figure *figure, double left, double top)
{
    int lines = add_headings(figure, 0, 0, 0, NULL);
    double heading = lines ? fitted_height(figure, lines * LINE_HEIGHT + 4) : 0;
    double gap = fitted_height(figure, figure->below) + PANEL_GAP;
    double row_pitch = heading + figure->height + gap;
    size_t rows = (figure->panels + figure->panels_across - 1) / figure->panels_across;
    add_headings(figure, left, top, row_pitch, figure_block(figure, "headings"));

    set_number(figure, "panels", (double)figure->panels);
    set_number(figure, "panels_across", (double)figure->panels_across);
    set_number(figure, "panel_left", left);
    set_number(figure, "panel_top", top + heading);
    set_number(figure, "panel_width", figure->width);
    set_number(figure, "panel_height", figure->height);
    set_number(figure, "column_pitch", panel_pitch(figure));
    set_number(figure, "row_pitch", row_pitch);
    return top + (double)rows * row_pitch - gap;
}

static void set_axis(Figure *figure, char name, Axis axis)
{
    set_number(figure, figure_string(figure, "%c_low", name), axis.range.low);
    set_number(figure, figure_string(figure, "%c_high", name), axis.range.high);
    set_number(figure, figure_string(figure, "%c_step", name), axis.step);
    set_text(figure, figure_string(figure, "%c_format", name),
             axis.step > 0 ? number_format(axis.range, axis.step).text : "");
}

// A label's centre: as near the wanted one as keeps the label on the page.
static double centre_within(double wanted, double length, double page_length)
{
    return fmax(fmin(wanted, page_length - length / 2 - 4), length / 2 + 4);
}

void lay_out_page(Figure *figure)
{
    const char *blocks[] = {"key_lines", "key_dashes", "key_points", "key_texts", "y_label"};
    for (size_t i = 0; i < LENGTH(blocks); i++)
        figure_block(figure, blocks[i]);
    const char *x_label = figure->x_label ? figure->x_label : "";
    const char *y_label = figure->y_label ? figure->y_label : "";
    double x_length = text_width(figure, x_label, BODY_FONT);
    double y_length = text_width(figure, y_label, BODY_FONT);
    bool upright_y_label = *y_label && !in_terminal(figure);
    double space = in_terminal(figure) ? LINE_HEIGHT : 10;

    double left = ceil(PAGE_MARGIN + (upright_y_label ? LINE_HEIGHT + 6 : 0) + figure->left);
    if (in_terminal(figure))
        left = ceil(left / CELL_WIDTH) * CELL_WIDTH;
    double right = left + (double)(figure->panels_across - 1) * panel_pitch(figure) + figure->width;
    double column = legend_column(figure);
    double width = fmax(right + figure->right + column, x_length + PAGE_MARGIN) + PAGE_MARGIN;
    width = fmax(width, in_terminal(figure) ? figure->terminal_width : LEAST_PAGE_WIDTH);
    width = ceil(width / CELL_WIDTH) * CELL_WIDTH;

    double y = in_terminal(figure) ? 0 : 12;
    y = add_paragraph(figure, "title", figure->title, TITLE_FONT * BOLD, width, y) + space;
    if (column == 0 && figure->key_count)
        y = add_legend(figure, PAGE_MARGIN, width - 2 * PAGE_MARGIN, y) + space;
    if (in_terminal(figure))
        y = add_paragraph(figure, "key_texts", y_label, BODY_FONT, width, y);

    double top = y, bottom = add_panels(figure, left, top);
    y = bottom + fitted_height(figure, figure->below);
    ADD_ROW(figure_block(figure, "x_label"), x_label,
            centre_within((left + right) / 2, x_length, width), y + LINE_HEIGHT / 2.0);
    y += *x_label ? LINE_HEIGHT : 0;
    if (upright_y_label) {
        y = fmax(y, top + y_length);
        ADD_ROW(figure_block(figure, "y_label"), y_label, PAGE_MARGIN + 6,
                fmax((top + bottom) / 2, top + y_length / 2));
    }
    if (column > 0)
        y = fmax(y, add_legend(figure, right + figure->right + KEY_GAP, 0, top));
    y = add_paragraph(figure, "caption", buffer_text(&figure->caption).bytes, SMALL_FONT, width,
                      y + space);

    set_number(figure, "page_width", width);
    set_number(figure, "page_height", fitted_height(figure, y + 10));
    set_axis(figure, 'x', figure->x);
    set_axis(figure, 'y', figure->y);
}
