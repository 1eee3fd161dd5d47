// A heat map of any matrix: which rows and columns it shows, and in what order.
#include "base/memory.h"
#include "plot/inputs.h"
#include "plot/kinds.h"
#include "plot/lettering.h"
#include "plot/seriation.h"

#include <stdlib.h>

typedef struct {
    Matrix matrix;
    enum { CORRELATIONS, COUNTS, SCORES } content;
    bool is_square; // the rows have the names of the columns
    bool is_bridge_table;
    Choice rows, columns;
    double centre; // of a diverging scale; NAN for one that only rises
} Heatmap;

static double value_at(const Heatmap *map, size_t row, size_t column)
{
    return matrix_row(&map->matrix, map->rows.ids[row])[map->columns.ids[column]];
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

static void add_cells(Figure *figure, const Heatmap *map, const Request *request)
{
    const Matrix *matrix = &map->matrix;
    const Names *titles =
        map->is_square ? matrix->row_names : request->titles_of(matrix->row_names);
    for (size_t row = 0; row < map->rows.count; row++)
        ADD_ROW(figure, ROW, name_of(figure, titles, map->rows.ids[row]), NAN, (double)row + 1);
    for (size_t column = 0; column < map->columns.count; column++)
        ADD_ROW(figure, COLUMN, name_of(figure, matrix->column_names, map->columns.ids[column]),
                (double)column + 1);
    Range *intervals = read_intervals(figure, request, matrix, &map->rows, &map->columns);
    for (size_t i = 0; i < map->rows.count * map->columns.count; i++) {
        size_t row = i / map->columns.count, column = i % map->columns.count;
        Range interval = map->content == CORRELATIONS && row == column ? EMPTY_RANGE : intervals[i];
        ADD_ROW(figure, CELL, "", (double)column + 1, (double)row + 1, value_at(map, row, column),
                interval.low, interval.high);
    }
    free(intervals);
}

static void add_titles(Figure *figure, const Heatmap *map, const char *quantity)
{
    const char *rows = *map->matrix.id_header ? map->matrix.id_header : "row";
    add_setting(figure, "quantity", quantity);
    figure->x_label = "Category";
    figure->y_label = map->is_square ? "Category" : capitalised(figure, rows);
    figure->title = map->content == CORRELATIONS
                        ? "Correlation between categories"
                        : figure_string(figure, "%s by %s and category", quantity, rows);
    if (map->is_bridge_table) {
        figure->title = "Labels against the most central category";
        figure->x_label = "Most central to";
        figure->y_label = "Labelled as";
        add_caption(figure, "The diagonal, uncoloured, is where the two agree. An item with "
                            "several labels may count in several rows.");
    }
}

void prepare_heatmap(Figure *figure, const Request *request)
{
    static const char *const contents[] = {"correlation", "count", "value"};
    Heatmap map = {.matrix = read_drawable(request->input, request->reading),
                   .centre = request->centre};
    classify(&map);
    Range range = matrix_range(&map.matrix);
    if (isnan(map.centre) && (map.content == CORRELATIONS || (range.low < 0 && range.high > 0)))
        map.centre = 0;
    size_t number = request->number;
    if (figure->canvas.lines_wrap)
        number = MIN(number, (size_t)(figure->canvas.width / CELL_WIDTH - 20) /
                                 (request->intervals ? 11 : 6));
    choose_cells(figure, &map, number);

    figure->columns = "x\ty\tvalue\tlow\thigh";
    add_setting(figure, "content", map.is_bridge_table ? "bridges" : contents[map.content]);
    if (!isnan(map.centre))
        add_number_setting(figure, "centre", map.centre);
    add_cells(figure, &map, request);
    add_titles(figure, &map,
               capitalised(figure, request->quantity ? request->quantity : contents[map.content]));
    matrix_free(&map.matrix);
}
