// The figures of horizontal bars: bars, sizes, weights and groups.
#include "plot/bar_list.h"
#include "plot/inputs.h"
#include "plot/kinds.h"
#include "plot/profiles.h"
#include "tables/labels_table.h"
#include "tables/matrix_table.h"

#include <stdlib.h>

// Most probabilities are next to nothing, so the highest say more than the largest categories'.
static Choice choose_likeliest(Figure *figure, const Matrix *matrix, size_t row, size_t most)
{
    enum { LEAST_BARS = 5 };
    const double *values = matrix_row(matrix, row), least_shown = 0.001;
    Choice columns = choose_highest(values, matrix->columns, 1, most);
    while (columns.count > LEAST_BARS && values[columns.ids[columns.count - 1]] < least_shown)
        columns.count--;
    if (columns.count < matrix->columns)
        add_caption(figure, "Shown: the %zu highest of %zu categories.", columns.count,
                    matrix->columns);
    return columns;
}

void prepare_bars(Figure *figure, const Request *request)
{
    figure->columns = BAR_COLUMNS;
    Profiles profiles = read_profiles(request);
    const Matrix *matrix = &profiles.matrix;
    Choice rows = choose_subjects(figure, request, &profiles, 1);
    Choice columns = profiles.content == PROBABILITIES && request->categories.count == 0
                         ? choose_likeliest(figure, matrix, rows.ids[0], request->number)
                         : choose_categories(figure, request, &profiles, &rows);
    Range *intervals = read_intervals(figure, request, matrix, &rows, &columns);

    BarList list = {0};
    for (size_t i = 0; i < columns.count; i++) {
        uint32_t column = columns.ids[i];
        Bar *bar = add_bar(&list, names_get(matrix->column_names, column),
                           matrix_row(matrix, rows.ids[0])[column]);
        bar->rank = column_rank(&profiles, column);
        bar->interval = intervals[i];
    }
    keep_largest(&list, list.count);
    add_bar_rows(figure, &list, 1);

    figure->title = figure_string(figure, "%s: %s %s each category",
                                  name_of(figure, profiles.titles, rows.ids[0]), profiles.quantity,
                                  profiles.preposition);
    figure->x_label = capitalised(figure, profiles.quantity);
    if (!isnan(profiles.neutral))
        add_number_setting(figure, "neutral", profiles.neutral);
    free(intervals);
    matrix_free(&profiles.matrix);
}

void prepare_sizes(Figure *figure, const Request *request)
{
    figure->columns = BAR_COLUMNS;
    Matrix matrix = {0};
    if (request->labels && request->is_input_named)
        matrix = read_matrix(request->input, request->reading);
    else if (request->labels)
        note("counting every item of the labels; name a matrix, or -, to count only its items");
    Labels labels = read_labels(request->labels ? request->labels : request->input,
                                request->label_reading, matrix.row_names, 1);
    size_t items = names_count(labels.items), labelled = 0, several = 0;
    for (size_t item = 0; item < items; item++) {
        labelled += labels_count(&labels, item) > 0;
        several += labels_count(&labels, item) > 1;
    }
    if (labelled < items)
        add_caption(figure, "Labelled: %zu of %zu item%s.", labelled, items, plural(items));
    if (several)
        add_caption(figure, "Items with several labels (%zu) count in each.", several);
    Choice shown =
        choose_and_tell(figure, labels.categories, (Strings){0}, request->number, "category");
    for (size_t i = 0; i < shown.count; i++)
        ADD_ROW(figure, BAR, name_of(figure, labels.categories, i), (double)i + 1, (double)i + 1,
                (double)labels.sizes[i]);
    matrix_free(&matrix);
}

static void add_weights(Figure *figure, const Matrix *matrix, size_t column, size_t panel,
                        size_t most)
{
    BarList list = {0};
    for (size_t row = 0; row < matrix->rows; row++) {
        Text name = names_get(matrix->row_names, row);
        double weight = matrix_row(matrix, row)[column];
        if (fabs(weight) > 0 && !text_is(name, "(intercept)") && !text_is(name, "intercept"))
            add_bar(&list, name, weight);
    }
    if (list.count == 0)
        add_bar(&list, text_of("(every weight)"), 0);
    const char *heading = name_of(figure, matrix->column_names, column);
    if (list.count > most)
        heading = figure_string(figure, "%s (largest %zu of %zu)", heading, most, list.count);
    ADD_ROW(figure, PANEL, heading, NAN, NAN, NAN, NAN, NAN, (double)panel);
    keep_largest(&list, most);
    add_bar_rows(figure, &list, panel);
}

void prepare_weights(Figure *figure, const Request *request)
{
    figure->columns = BAR_COLUMNS;
    allow_at_most(request->categories, MAX_PANELS, "category");
    Matrix matrix = read_drawable(request->input, request->reading);
    Choice columns =
        choose_and_tell(figure, matrix.column_names, request->categories, 6, "category");
    size_t most = columns.count > 2 ? (request->number + 1) / 2 : request->number;
    for (size_t i = 0; i < columns.count; i++)
        add_weights(figure, &matrix, columns.ids[i], i + 1, most);
    matrix_free(&matrix);
}

void prepare_groups(Figure *figure, const Request *request)
{
    figure->columns = BAR_COLUMNS;
    Matrix matrix = read_drawable(request->input, request->reading);
    const Names *titles = request->titles_of(matrix.row_names);
    Choice rows = choose_and_tell(figure, titles, (Strings){0}, request->number, "row");
    Choice columns = choose_and_tell(figure, matrix.column_names, (Strings){0}, 6, "column");
    for (size_t column = 0; column < columns.count; column++)
        ADD_ROW(figure, KEY, name_of(figure, matrix.column_names, column), (double)column + 1);
    // A line stays empty after each group.
    for (size_t row = 0, line = 1; row < rows.count; row++, line++)
        for (size_t column = 0; column < columns.count; column++, line++)
            ADD_ROW(figure, BAR, name_of(figure, titles, row), (double)column + 1, (double)line,
                    matrix_row(&matrix, row)[column]);

    figure->x_label = capitalised(figure, request->quantity ? request->quantity : "value");
    figure->y_label = capitalised(figure, matrix.id_header);
    figure->title = figure_string(figure, "%s by %s", figure->x_label,
                                  *matrix.id_header ? matrix.id_header : "row");
    if (fabs(request->centre) > 0) {
        add_number_setting(figure, "neutral", request->centre);
        add_caption(figure, "Bars start at %g.", request->centre);
    }
    matrix_free(&matrix);
}
