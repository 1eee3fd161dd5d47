// The figures of horizontal bars: bars, sizes, weights and groups.
#include "base/memory.h"
#include "base/sort.h"
#include "plot/inputs.h"
#include "plot/kinds.h"
#include "plot/profiles.h"
#include "tables/labels_table.h"
#include "tables/matrix_table.h"

// Most probabilities are next to nothing, so the highest say more than the largest categories'.
static Choice choose_likeliest(Figure *figure, const Matrix *matrix, size_t row, size_t most)
{
    enum { LEAST_BARS = 5 };
    const double *values = matrix_row(matrix, row), least_shown = 0.001;
    Choice columns = choose_highest(values, matrix->columns, 1, most);
    while (columns.count > LEAST_BARS && values[columns.ids[columns.count - 1]] < least_shown)
        columns.count--;
    if (columns.count < matrix->columns)
        add_caption(figure, "Shown: the %zu highest of %zu [categories].", columns.count,
                    matrix->columns);
    return columns;
}

void prepare_bars(Figure *figure, const Request *request)
{
    figure->columns = BAR_COLUMNS;
    Profiles profiles = read_profiles(request);
    const Matrix *matrix = &profiles.matrix;
    Choice rows = choose_subjects(figure, request, &profiles, 1);
    figure->own.title =
        worded(figure, "%s: %s %s each [category]", full_name(figure, profiles.titles, rows.ids[0]),
               profiles.quantity, profiles.preposition);
    figure->own.x_label = capitalised(profiles.quantity);
    if (!isnan(profiles.neutral)) {
        add_number_setting(figure, "neutral", profiles.neutral);
        add_caption(figure, "Bars start at the neutral %g.", profiles.neutral);
    }
    size_t most = most_bars(figure, request);
    Choice columns = profiles.content == PROBABILITIES && request->categories.count == 0
                         ? choose_likeliest(figure, matrix, rows.ids[0], most)
                         : choose_categories(figure, request, &profiles, &rows, most);
    Range *intervals = read_intervals(figure, request, matrix, &rows, &columns, "On each bar");
    double values[MAX_CHOSEN];
    for (size_t i = 0; i < columns.count; i++)
        values[i] = matrix_row(matrix, rows.ids[0])[columns.ids[i]];
    uint32_t *order = descending_order(values, columns.count, 1);
    for (size_t line = 1; line <= columns.count; line++) {
        uint32_t i = order[line - 1];
        ADD_ROW(figure, BAR, name_of(figure, matrix->column_names, columns.ids[i]),
                column_rank(&profiles, columns.ids[i]), (double)line, values[i], intervals[i].low,
                intervals[i].high);
    }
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
    figure->own.title = worded(figure, "[Items] per [category]");
    figure->own.x_label = worded(figure, "[Items]");
    if (labelled < items)
        add_caption(figure, "%s of the %s [items] have none.", with_commas(items - labelled),
                    with_commas(items));
    if (several)
        add_caption(figure, "[Items] with several (%s) count in each.", with_commas(several));
    Choice shown = choose_and_tell(figure, labels.categories, (Strings){0},
                                   most_bars(figure, request), "category");
    for (size_t i = 0; i < shown.count; i++)
        ADD_ROW(figure, BAR, name_of(figure, labels.categories, i), (double)i + 1, (double)i + 1,
                (double)labels.sizes[i]);
}

static void add_weights(Figure *figure, const Matrix *matrix, size_t column, double panel,
                        size_t most)
{
    double *weights = allocate(matrix->rows, sizeof *weights);
    size_t count = 0;
    for (size_t row = 0; row < matrix->rows; row++) {
        double weight = matrix_row(matrix, row)[column];
        Text name = names_get(matrix->row_names, row);
        if (fabs(weight) > 0 && !text_is_among(name, "intercept (intercept)"))
            weights[row] = weight;
        count += weights[row] != 0;
    }
    const char *heading = name_of(figure, matrix->column_names, column);
    if (count > most)
        heading = format_string("%s (largest %zu of %zu)", heading, most, count);
    ADD_ROW(figure, PANEL, heading, NAN, NAN, NAN, NAN, NAN, panel);
    Choice rows = choose_largest(weights, matrix->rows, 1, MIN(most, count));
    for (size_t i = 0; i < rows.count; i++)
        ADD_ROW(figure, BAR, cut_name(figure, matrix->row_names, rows.ids[i], 0.25), NAN,
                (double)i + 1, weights[rows.ids[i]], NAN, NAN, panel);
    if (count == 0)
        ADD_ROW(figure, BAR, "(every weight)", NAN, 1, 0, NAN, NAN, panel);
}

void prepare_weights(Figure *figure, const Request *request)
{
    figure->columns = BAR_COLUMNS;
    figure->own.title = worded(figure, "The features that tell the [categories] apart");
    figure->own.x_label = worded(figure, "Weight against (left) or for the [category] (right)");
    Matrix matrix = read_drawable(request->input, request->reading);
    Choice columns = choose_and_tell(figure, matrix.column_names, request->categories,
                                     panels_fitting(figure, 9, USUAL_PANELS), "category");
    size_t most = number_or(request, USUAL_NUMBER);
    most = columns.count > 2 ? (most + 1) / 2 : most;
    while (!request->number && most > 2 &&
           panels_fitting(figure, 4.5 + (double)most * LEAST_LINE, columns.count) < columns.count)
        most--;
    for (size_t i = 0; i < columns.count; i++)
        add_weights(figure, &matrix, columns.ids[i], (double)i + 1, most);
}

void prepare_groups(Figure *figure, const Request *request)
{
    figure->columns = BAR_COLUMNS;
    Matrix matrix = read_drawable(request->input, request->reading);
    figure->own.x_label = capitalised(request->quantity ? request->quantity : "value");
    figure->own.title = format_string("%s by %s", figure->own.x_label,
                                      *matrix.id_header ? matrix.id_header : "row");
    Choice columns = choose_and_tell(figure, matrix.column_names, (Strings){0}, 6, "column");
    for (size_t column = 0; column < columns.count; column++)
        ADD_ROW(figure, KEY, name_of(figure, matrix.column_names, column), (double)column + 1);
    if (fabs(request->centre) > 0) {
        add_number_setting(figure, "neutral", request->centre);
        add_caption(figure, "Bars start at %g.", request->centre);
    }
    // Without their values, bars can be a quarter of a line thin.
    double group = LEAST_LINE * fmax(1, ((double)columns.count + 1) / 4);
    size_t most = number_or(request, lines_fitting(figure, AXIS_HEIGHT, group, USUAL_NUMBER));
    const Names *titles = request->titles_of(matrix.row_names);
    Choice rows = choose_and_tell(figure, titles, (Strings){0}, most, "row");
    // A line stays empty after each group.
    for (size_t row = 0, line = 1; row < rows.count; row++, line++)
        for (size_t column = 0; column < columns.count; column++, line++)
            ADD_ROW(figure, BAR, name_of(figure, titles, row), (double)column + 1, (double)line,
                    matrix_row(&matrix, row)[column]);
}
