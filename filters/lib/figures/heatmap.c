#include "base/sort.h"
#include "figures/inputs.h"
#include "figures/kinds.h"
#include "figures/lettering.h"
#include "figures/page.h"
#include "figures/seriation.h"

#include <stdlib.h>

enum { SCALE_ROOM = 76 };

typedef struct {
    Matrix matrix;
    enum { CORRELATIONS, COUNTS, SCORES } content;
    bool is_square; // the rows have the names of the columns
    bool is_bridge_table;
    Choice rows, columns;
    double centre; // of a diverging scale; NAN for one that only rises
    Range scale;
} Heatmap;

static double value_at(const Heatmap *map, size_t row, size_t column)
{
    return matrix_row(&map->matrix, map->rows.ids[row])[map->columns.ids[column]];
}

// The bridge table's diagonal holds what is no bridge, and would drown out the rest.
static double coloured_value(const Heatmap *map, size_t row, size_t column)
{
    return map->is_bridge_table && row == column ? NAN : value_at(map, row, column);
}

static void classify(Heatmap *map)
{
    const Matrix *matrix = &map->matrix;
    map->is_square = matrix->rows == matrix->columns;
    for (size_t i = 0; i < matrix->rows && map->is_square; i++)
        map->is_square =
            text_equal(names_get(matrix->row_names, i), names_get(matrix->column_names, i));
    bool correlations = map->is_square, counts = true;
    for (size_t row = 0; row < matrix->rows; row++) {
        for (size_t column = 0; column < matrix->columns; column++) {
            double value = matrix_row(matrix, row)[column];
            if (isnan(value))
                continue;
            counts &= value >= 0 && value == floor(value);
            correlations =
                correlations && fabs(value) <= 1 + 1e-9 &&
                fabs(value - (row == column ? 1 : matrix_row(matrix, column)[row])) < 1e-9;
        }
    }
    map->is_bridge_table = map->is_square && counts && strcmp(matrix->id_header, "label") == 0;
    map->content = correlations && !map->is_bridge_table ? CORRELATIONS : counts ? COUNTS : SCORES;
}

// Each column in turn gets the row that lies furthest from the centre there.
static Choice choose_striking_rows(const Heatmap *map, size_t most)
{
    const Matrix *matrix = &map->matrix;
    Choice rows = {0};
    bool *is_taken = allocate(matrix->rows, sizeof *is_taken);
    for (size_t turn = 0; turn < most; turn++) {
        uint32_t column = map->columns.ids[turn % map->columns.count], best = 0;
        double furthest = -INFINITY;
        for (uint32_t row = 0; row < matrix->rows; row++) {
            double distance = fmax(fabs(matrix_row(matrix, row)[column] - map->centre), -1);
            if (!is_taken[row] && distance > furthest) {
                furthest = distance;
                best = row;
            }
        }
        is_taken[best] = true;
        choice_add(&rows, best);
    }
    free(is_taken);
    return rows;
}

static double row_distance(const Heatmap *map, size_t a, size_t b)
{
    if (map->content == CORRELATIONS)
        return isnan(value_at(map, a, b)) ? 2 : 1 - value_at(map, a, b);
    double sum = 0;
    for (size_t column = 0; column < map->columns.count; column++)
        sum += fmax(pow(value_at(map, a, column) - value_at(map, b, column), 2), 0);
    return sqrt(sum);
}

static void put_related_rows_together(Heatmap *map)
{
    Matrix distances = matrix_new(map->rows.count, map->rows.count);
    for (size_t a = 0; a < distances.rows; a++)
        for (size_t b = 0; b < distances.rows; b++)
            matrix_row(&distances, a)[b] = row_distance(map, a, b);
    seriate(map->rows.ids, &distances);
    matrix_free(&distances);
}

static void choose_cells(Figure *figure, Heatmap *map, size_t number)
{
    const Matrix *matrix = &map->matrix;
    map->columns =
        choose_and_tell(figure, matrix->column_names, (Strings){0}, number,
                        map->is_square || map->content == COUNTS ? "category" : "column");
    if (map->is_square) {
        map->rows = map->columns;
    } else if (matrix->rows > 2 * number && !isnan(map->centre)) {
        map->rows = choose_striking_rows(map, 2 * number);
        add_caption(figure, "Shown: the %zu of %zu rows that lie furthest from %g in some column.",
                    map->rows.count, matrix->rows, map->centre);
    } else {
        map->rows = choose_and_tell(figure, matrix->row_names, (Strings){0}, 2 * number, "row");
    }
    if (map->content == CORRELATIONS || (!map->is_square && !isnan(map->centre)))
        put_related_rows_together(map);
    if (map->content == CORRELATIONS)
        map->columns = map->rows;
}

static Range choose_scale(const Heatmap *map)
{
    if (map->content == CORRELATIONS && map->centre == 0)
        return (Range){-1, 1};
    Range range = EMPTY_RANGE;
    for (size_t row = 0; row < map->rows.count; row++)
        for (size_t column = 0; column < map->columns.count; column++)
            range_include(&range, coloured_value(map, row, column));
    if (isnan(map->centre))
        return map->content == COUNTS ? (Range){0, fmax(range.high, 1)} : range_padded(range, 0, 0);
    double reach = fmax(fmax(range.high - map->centre, map->centre - range.low), 0);
    return range_padded((Range){map->centre - reach, map->centre + reach}, 0, 0);
}

// Short, as in "-.12, .30".
static const char *interval_text(Figure *figure, NumberFormat format, Range interval)
{
    const char *ends[] = {figure_number(figure, format, interval.low),
                          figure_number(figure, format, interval.high)};
    for (int i = 0; i < 2; i++) {
        if (strncmp(ends[i], "0.", 2) == 0)
            ends[i]++;
        else if (strncmp(ends[i], "-0.", 3) == 0)
            ends[i] = figure_string(figure, "-%s", ends[i] + 2);
    }
    return figure_string(figure, "%s, %s", ends[0], ends[1]);
}

// Returns the width of the widest text.
static double add_cells(Figure *figure, const Heatmap *map, const Range *intervals, bool two_lines)
{
    double resolution = map->content == COUNTS ? 1 : range_span(map->scale) / 25;
    NumberFormat format = number_format(map->scale, resolution);
    double widest = 0, shift = !two_lines ? 0 : in_terminal(figure) ? 0.5 : 0.19;
    Block *cells = figure_block(figure, "cells"), *values = figure_block(figure, "values");
    Block *ranges = figure_block(figure, "intervals");
    for (size_t i = 0; i < map->rows.count * map->columns.count; i++) {
        size_t row = i / map->columns.count, column = i % map->columns.count;
        double value = value_at(map, row, column), x = (double)column + 1, y = (double)row + 1;
        double position = range_position(map->scale, coloured_value(map, row, column));
        double darkness = isnan(map->centre) ? position : fabs(2 * position - 1);
        Colour ink = isnan(position) ? DARK_GREY : darkness > 0.66 ? WHITE : INK;
        if (map->content == COUNTS && value == 0 && isnan(map->centre))
            ink = GREY;
        if (!isnan(position))
            ADD_ROW(cells, NULL, x, y, value);
        const char *text = figure_number(figure, format, value);
        ADD_ROW(values, text, x, in_terminal(figure) ? y : y - shift, ink);
        widest = fmax(widest, text_width(figure, text, SMALL_FONT));
        if (intervals[i].low <= intervals[i].high &&
            (map->content != CORRELATIONS || row != column)) {
            text = interval_text(figure, format, intervals[i]);
            ADD_ROW(ranges, text, x, y + shift, ink);
            widest = fmax(widest, text_width(figure, text, TINY_FONT));
        }
    }
    return widest;
}

static void fit_frame(Figure *figure, const Heatmap *map, double widest, bool two_lines)
{
    double columns = (double)map->columns.count, rows = (double)map->rows.count;
    double cell_width = in_terminal(figure) ? widest + CELL_WIDTH
                                            : fmax(widest + 8, fmin(fmax(320 / columns, 32), 80));
    double cell_height = in_terminal(figure) ? LINE_HEIGHT * (1 + two_lines)
                                             : fmax(fmin(480 / rows, 36), two_lines ? 32 : 20);
    // The terminal has no slanted text, and its frame takes up a line.
    double slant = in_terminal(figure) ? 0 : M_SQRT1_2, border = in_terminal(figure) ? 1 : 0.5;
    for (size_t row = 0; row < map->rows.count; row++) {
        const char *name = name_of(figure, map->matrix.row_names, map->rows.ids[row]);
        if (in_terminal(figure) && map->is_square)
            name = figure_string(figure, "%s %2zu", name, row + 1);
        ADD_ROW(figure_block(figure, "row_names"), name, 1, (double)row + 1);
        figure->left = fmax(figure->left, text_width(figure, name, BODY_FONT) + 12);
    }
    for (size_t column = 0; column < map->columns.count; column++) {
        const char *name = name_of(figure, map->matrix.column_names, map->columns.ids[column]);
        if (in_terminal(figure) && !map->is_square)
            add_caption(figure, "%zu: %s.", column + 1, name);
        if (in_terminal(figure))
            name = figure_string(figure, "%zu", column + 1);
        ADD_ROW(figure_block(figure, "column_names"), name, (double)column + 1, 1);
        double extent = text_width(figure, name, BODY_FONT) * slant;
        figure->below = fmax(figure->below, extent + LINE_HEIGHT + (in_terminal(figure) ? 4 : 0));
        figure->left = fmax(figure->left, extent - ((double)column + 0.5) * cell_width);
    }
    double indent = in_terminal(figure) ? CELL_WIDTH : 0;
    figure->x.range = (Range){0.5 - indent / cell_width, columns + 0.5};
    figure->y.range = (Range){rows + border, 1 - border};
    figure->width = ceil(columns * cell_width + indent);
    figure->height = ceil((rows - 1 + 2 * border) * cell_height);
}

static void add_scale(Figure *figure, const Heatmap *map, const char *quantity)
{
    double step = round_step(map->scale, fmin(figure->height, 240) / 40);
    step = map->content == COUNTS ? fmax(step, 1) : step;
    NumberFormat format = number_format(map->scale, step);
    double ticks = text_width(figure, figure_number(figure, format, -map->scale.high), SMALL_FONT);
    figure->right = in_terminal(figure) ? 0 : fmax(SCALE_ROOM, ticks + 56);
    set_number(figure, "scale_low", map->scale.low);
    set_number(figure, "scale_high", map->scale.high);
    set_number(figure, "scale_step", step);
    set_number(figure, "scale_room", figure->right);
    set_text(figure, "scale_format", format.text);
    set_text(figure, "scale_label", quantity);
    set_number(figure, "diverges", !isnan(map->centre));
}

void prepare_heatmap(Figure *figure, const Request *request)
{
    Heatmap map = {.matrix = read_drawable(request->input, request->reading),
                   .centre = request->centre};
    classify(&map);
    Range range = matrix_range(&map.matrix);
    if (isnan(map.centre) && (map.content == CORRELATIONS || (range.low < 0 && range.high > 0)))
        map.centre = 0;
    size_t number = request->number;
    if (figure->is_on_screen) // longer lines would wrap
        number = MIN(number, (size_t)(figure->terminal_width / CELL_WIDTH - 20) /
                                 (request->intervals ? 11 : 6));
    choose_cells(figure, &map, number);
    map.scale = choose_scale(&map);

    Range *intervals =
        read_intervals(request->intervals, request->reading, &map.matrix, &map.rows, &map.columns);
    if (request->intervals)
        add_caption(figure, "Under each value: its %s.", interval_name(figure, request));
    bool two_lines = request->intervals != NULL;
    fit_frame(figure, &map, add_cells(figure, &map, intervals, two_lines), two_lines);

    static const char *const quantities[] = {"correlation", "count", "value"};
    const char *quantity =
        capitalised(figure, request->quantity ? request->quantity : quantities[map.content]);
    add_scale(figure, &map, quantity);
    const char *rows = *map.matrix.id_header ? map.matrix.id_header : "row";
    bool are_bridges = map.is_bridge_table;
    if (are_bridges)
        add_caption(figure,
                    "The diagonal, uncoloured, counts items most central to their own label.");
    figure->title = map.content == CORRELATIONS ? "Correlation between categories"
                    : are_bridges               ? "Bridges between categories"
                                  : figure_string(figure, "%s by %s and category", quantity, rows);
    figure->x_label = are_bridges ? "Most central to" : "Category";
    figure->y_label = are_bridges     ? "Labelled as"
                      : map.is_square ? "Category"
                                      : capitalised(figure, rows);
    free(intervals);
    matrix_free(&map.matrix);
}
