#include "figures/bar_chart.h"

#include "figures/lettering.h"
#include "figures/page.h"

#include <stdlib.h>

// Between a bar and its value.
static double value_gap(const Figure *figure)
{
    return in_terminal(figure) ? 1.5 * CELL_WIDTH : 6;
}

Bar *add_bar(BarChart *chart, const char *name, double value, Colour colour)
{
    chart->bars = grow(chart->bars, &chart->capacity, chart->count + 1, sizeof *chart->bars);
    chart->bars[chart->count] = (Bar){name, value, EMPTY_RANGE, colour, 0};
    return &chart->bars[chart->count++];
}

// What a bar and its whisker cover.
static Range reach(const BarChart *chart, const Bar *bar)
{
    Range range = bar->interval;
    range_include(&range, chart->base);
    range_include(&range, bar->value);
    return range;
}

// Sets the width and the x axis, with room for the values at the bars' ends. Returns their format.
static NumberFormat fit_x_axis(Figure *figure, const BarChart *chart)
{
    Range range = EMPTY_RANGE;
    for (size_t i = 0; i < chart->count; i++) {
        range_include(&range, reach(chart, &chart->bars[i]).low);
        range_include(&range, reach(chart, &chart->bars[i]).high);
    }
    bool starts_at_base = range.low == chart->base && range.high > chart->base;
    range = range_padded(range, 0, 0);
    NumberFormat format = number_format(range, chart->whole ? 1 : range_span(range) / 80);

    double room[2] = {starts_at_base ? 0 : value_gap(figure), value_gap(figure)};
    for (size_t i = 0; i < chart->count; i++) {
        const Bar *bar = &chart->bars[i];
        double *side = &room[!(bar->value < chart->base)];
        const char *value = figure_number(figure, format, bar->value);
        *side = fmax(*side, text_width(figure, value, SMALL_FONT) + 2.5 * value_gap(figure));
        if (bar->name)
            figure->left = fmax(figure->left, text_width(figure, bar->name, BODY_FONT) + 12);
    }
    figure->width = fitted_width(figure, figure->panels_across > 1 ? 300 : 480);
    double for_bars = fmax(figure->width - room[0] - room[1], figure->width / 4);
    number_x_axis(figure, range_padded(range, room[0] / for_bars, room[1] / for_bars));
    if (chart->whole)
        figure->x.step = fmax(figure->x.step, 1);
    return format;
}

static void add_bar_rows(Figure *figure, const BarChart *chart, const Bar *bar, double line,
                         NumberFormat format)
{
    double base = chart->base, end = isnan(bar->value) ? base : bar->value;
    double half = in_terminal(figure) ? 0 : chart->group_size ? 0.46 : 0.36;
    ADD_ROW(figure_block(figure, "bars"), NULL, end, line, fmin(base, end), fmax(base, end),
            line - half, line + half, bar->colour);
    if (bar->interval.low <= bar->interval.high)
        ADD_ROW(figure_block(figure, "whiskers"), NULL, bar->interval.low, line,
                range_span(bar->interval), 0);

    const char *value = figure_number(figure, format, bar->value);
    double offset = (text_width(figure, value, SMALL_FONT) / 2 + value_gap(figure)) /
                    figure->width * range_span(figure->x.range);
    Range covered = reach(chart, bar);
    ADD_ROW(figure_block(figure, "values"), value,
            end < base ? covered.low - offset : covered.high + offset, line);
    if (chart->group_size && !in_terminal(figure))
        line += (double)(chart->group_size - 1) / 2;
    if (bar->name)
        ADD_ROW(figure_block(figure, "row_names"), bar->name, base, line);
}

static void end_panel(Figure *figure)
{
    const char *blocks[] = {"bars", "values", "row_names"};
    for (size_t i = 0; i < 2 * LENGTH(blocks); i++)
        add_break(figure_block(figure, blocks[i / 2]));
}

void finish_bar_chart(Figure *figure, BarChart *chart)
{
    NumberFormat format = fit_x_axis(figure, chart);
    figure_block(figure, "whiskers");
    double line = 0, last_line = 0;
    for (size_t i = 0; i < chart->count; i++) {
        if (i > 0 && chart->bars[i].panel != chart->bars[i - 1].panel) {
            end_panel(figure);
            line = 0;
        }
        line += i > 0 && chart->group_size && i % chart->group_size == 0 ? 2 : 1;
        last_line = fmax(last_line, line);
        add_bar_rows(figure, chart, &chart->bars[i], line, format);
    }
    double pitch = in_terminal(figure) ? LINE_HEIGHT : chart->group_size ? 12 : 22;
    figure->height = (last_line + 1) * pitch;
    figure->y = (Axis){{last_line + 1, 0}, 0};
    Block *base = figure_block(figure, "base");
    if (chart->base > figure->x.range.low)
        ADD_ROW(base, NULL, chart->base, 0, 0, last_line + 1);
    free(chart->bars);
}
