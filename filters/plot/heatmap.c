// A heat map of any matrix: which rows and columns it shows, and in what order.
#include "base/memory.h"
#include "plot/inputs.h"
#include "plot/kinds.h"
#include "plot/lettering.h"

typedef struct {
    Matrix matrix;
    enum { CORRELATIONS, COUNTS, SCORES } content;
    bool is_square; // the rows have the names of the columns
    bool is_bridge_table;
    Choice rows, columns;
    double centre; // of a diverging scale; NAN for one that only rises
} Heatmap;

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

// Of two rows of the matrix. NO_NAME, beyond either end of the order, is next to all.
static double distance(const Heatmap *map, uint32_t a, uint32_t b)
{
    if (a == NO_NAME || b == NO_NAME)
        return 0;
    const double *one = matrix_row(&map->matrix, a), *other = matrix_row(&map->matrix, b);
    if (map->content == CORRELATIONS)
        return isnan(one[b]) ? 2 : 1 - one[b];
    double sum = 0;
    for (const uint32_t *at = map->columns.ids; at < map->columns.ids + map->columns.count; at++)
        sum += isnan(one[*at] - other[*at]) ? 0 : pow(one[*at] - other[*at], 2);
    return sqrt(sum);
}

// 2-opt: turns round the run of rows that most shortens the path through all, while any does.
static void put_related_rows_together(Heatmap *map)
{
    uint32_t *ids = map->rows.ids;
    for (size_t turn = 0, count = map->rows.count; turn < count; turn++) {
        size_t from = 0, to = 0;
        double best = 1e-12;
        for (size_t first = 0; first < count; first++) {
            uint32_t before = first > 0 ? ids[first - 1] : NO_NAME;
            for (size_t last = first + 1; last < count; last++) {
                uint32_t after = last + 1 < count ? ids[last + 1] : NO_NAME;
                double gain = distance(map, before, ids[first]) + distance(map, ids[last], after) -
                              distance(map, before, ids[last]) - distance(map, ids[first], after);
                if (gain > best) {
                    best = gain;
                    from = first;
                    to = last;
                }
            }
        }
        if (from == to)
            return;
        for (; from < to; from++, to--) {
            uint32_t id = ids[from];
            ids[from] = ids[to];
            ids[to] = id;
        }
    }
}

static void choose_cells(Figure *figure, Heatmap *map, const Request *request)
{
    const Matrix *matrix = &map->matrix;
    // In ems. The key, the names of the columns and a longer caption take their share.
    double beside = map->content == CORRELATIONS ? 5.5 : 8, line = request->intervals ? 3.2 : 1;
    size_t most_rows = 2 * number_or(request, USUAL_NUMBER);
    most_rows = request->number ? most_rows : lines_fitting(figure, beside, line, most_rows);
    size_t number = MIN(number_or(request, USUAL_NUMBER), map->is_square ? most_rows : MAX_NUMBER);
    if (figure->canvas.lines_wrap)
        number = MIN(number, (size_t)(figure->canvas.width / CELL_WIDTH - 20) / 6);
    map->columns =
        choose_and_tell(figure, matrix->column_names, (Strings){0}, number,
                        map->is_square || map->content == COUNTS ? "category" : "column");
    if (map->is_square) {
        map->rows = map->columns;
    } else if (matrix->rows > most_rows && !isnan(map->centre)) {
        map->rows = choose_striking(matrix, &map->columns, map->centre, most_rows);
        add_caption(figure, "Shown: the %zu of %s rows that lie furthest from %g in some column.",
                    map->rows.count, with_commas(matrix->rows), map->centre);
    } else {
        map->rows = choose_and_tell(figure, matrix->row_names, (Strings){0}, most_rows, "row");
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
    double share = map->columns.count > 14 ? 0.25 : 0.36; // many cells need the room more
    for (size_t row = 0; row < map->rows.count; row++)
        ADD_ROW(figure, ROW, cut_name(figure, titles, map->rows.ids[row], share), NAN,
                (double)row + 1);
    for (size_t column = 0; column < map->columns.count; column++)
        ADD_ROW(figure, COLUMN,
                cut_name(figure, matrix->column_names, map->columns.ids[column],
                         map->is_square ? share : 0.2),
                (double)column + 1);
    Range *intervals =
        read_intervals(figure, request, matrix, &map->rows, &map->columns, "Under each value");
    for (size_t i = 0; i < map->rows.count * map->columns.count; i++) {
        size_t row = i / map->columns.count, column = i % map->columns.count;
        Range interval = map->content == CORRELATIONS && row == column ? EMPTY_RANGE : intervals[i];
        ADD_ROW(figure, CELL, "", (double)column + 1, (double)row + 1,
                matrix_row(matrix, map->rows.ids[row])[map->columns.ids[column]], interval.low,
                interval.high);
    }
}

static void add_titles(Figure *figure, const Heatmap *map, const char *quantity)
{
    const char *rows = *map->matrix.id_header ? map->matrix.id_header : "row";
    figure->own.title = map->content == CORRELATIONS
                            ? worded(figure, "Correlation between [categories]")
                            : worded(figure, "%s by %s and [category]", quantity, rows);
    if (map->is_bridge_table) {
        figure->own.title = worded(figure, "[Items] between two [categories]");
        figure->own.x_label = "Most central to";
        figure->own.y_label = worded(figure, "Own [category]");
        add_caption(figure, "Uncoloured: the two agree. [An item] may count in several rows.");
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

    figure->columns = "x\ty\tvalue\tlow\thigh";
    add_titles(figure, &map,
               capitalised(request->quantity ? request->quantity : contents[map.content]));
    if (request->quantity && (figure->typed.title || map.content == CORRELATIONS))
        add_caption(figure, "In the cells: %s.", request->quantity);
    add_setting(figure, "content", map.is_bridge_table ? "bridges" : contents[map.content]);
    add_setting(figure, "intervals", request->intervals ? "yes" : NULL);
    if (!isnan(map.centre))
        add_number_setting(figure, "centre", map.centre);
    choose_cells(figure, &map, request);
    add_cells(figure, &map, request);
}
