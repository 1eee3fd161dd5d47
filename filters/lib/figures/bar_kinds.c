#include "base/sort.h"
#include "base/unicode.h"
#include "figures/bar_chart.h"
#include "figures/inputs.h"
#include "figures/kinds.h"
#include "figures/lettering.h"
#include "figures/page.h"
#include "tables/labels_table.h"
#include "tables/matrix_table.h"
#include "tables/table.h"
#include "tsv/cells.h"

#include <stdlib.h>

// Bars have one look in the terminal, so keys to their colours would say nothing there.
static void add_colour_key(Figure *figure, Colour colour, const char *text)
{
    if (!in_terminal(figure))
        add_key(figure, (Marker){colour, SHAPE_SQUARE, 0}, text);
}

static void explain_grey(Figure *figure, const BarChart *chart)
{
    bool has_grey = false;
    for (size_t i = 0; i < chart->count; i++)
        has_grey |= chart->bars[i].colour == GREY;
    if (has_grey)
        add_colour_key(figure, GREY,
                       figure_string(figure, "beyond the %d largest categories", PALETTE_SIZE));
}

static void sort_from_highest(Bar *bars, size_t count)
{
    double *keys = allocate(count, sizeof *keys);
    Bar *unsorted = allocate(count, sizeof *unsorted);
    for (size_t i = 0; i < count; i++) {
        keys[i] = -bars[i].value;
        unsorted[i] = bars[i];
    }
    uint32_t *order = sorted_order(keys, count, 1);
    for (size_t i = 0; i < count; i++)
        bars[i] = unsorted[order[i]];
    free(order);
    free(unsorted);
    free(keys);
}

void prepare_bars(Figure *figure, const Request *request)
{
    Profiles profiles = read_profiles(request);
    const Matrix *matrix = &profiles.matrix;
    Choice rows = choose_subjects(request, matrix, 1);
    tell_labels(figure, &profiles, rows.ids[0]);
    Choice columns = choose_and_tell(figure, matrix->column_names, request->categories,
                                     request->number, "category");
    Range *intervals =
        read_intervals(request->intervals, request->reading, matrix, &rows, &columns);

    BarChart chart = {.base = profiles.neutral};
    for (size_t i = 0; i < columns.count; i++) {
        uint32_t column = columns.ids[i];
        Bar *bar = add_bar(&chart, name_of(figure, matrix->column_names, column),
                           matrix_row(matrix, rows.ids[0])[column],
                           category_colour(column_rank(&profiles, column)));
        bar->interval = intervals[i];
    }
    sort_from_highest(chart.bars, chart.count);

    figure->title =
        figure_string(figure, "%s: %s to each category",
                      name_of(figure, matrix->row_names, rows.ids[0]), profiles.quantity);
    figure->x_label = capitalised(figure, profiles.quantity);
    figure->y_label = "Category";
    add_key(figure, (Marker){DARK_GREY, SHAPE_DASHES, 0},
            figure_string(figure, "neutral (%g)", profiles.neutral));
    if (request->intervals)
        add_key(figure, (Marker){INK, SHAPE_LINE, 0}, interval_name(figure, request));
    explain_grey(figure, &chart);
    finish_bar_chart(figure, &chart);
    free(intervals);
    matrix_free(&profiles.matrix);
}

void prepare_sizes(Figure *figure, const Request *request)
{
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

    BarChart chart = {.whole = true};
    for (size_t rank = 0; rank < shown.count; rank++)
        add_bar(&chart, name_of(figure, labels.categories, rank), (double)labels.sizes[rank],
                category_colour(rank));
    figure->title = "Items per category";
    figure->x_label = "Labelled items";
    figure->y_label = "Category";
    explain_grey(figure, &chart);
    finish_bar_chart(figure, &chart);
    matrix_free(&matrix);
}

// A table may hold several explanations. Without a name to look for, the first is the one.
static bool is_about(Figure *figure, const Rows *rows, size_t row, size_t column, const char **name)
{
    if (column == NO_COLUMN)
        return true;
    char *cell = cell_string(rows, row, column), *found = folded_name(text_of(cell));
    char *wanted = folded_name(text_of(*name ? *name : cell));
    bool matches = strcmp(found, wanted) == 0;
    if (matches)
        *name = figure_string(figure, "%s", cell);
    free(wanted);
    free(found);
    free(cell);
    return matches;
}

static BarChart read_shares(Figure *figure, const char *path, Reading how, const char **subject,
                            const char **category)
{
    Table *table = table_open(path, how, NULL);
    size_t item = require_column(table, "item", "kin-explain");
    size_t share = require_column(table, "share", "kin-explain");
    size_t subjects = find_column(table, "explained"), categories = find_column(table, "category");
    BarChart chart = {0};
    for (const Rows *rows; (rows = table_next(table));) {
        for (size_t row = 0; row < rows->count; row++) {
            const char *row_subject = *subject, *row_category = *category;
            if (!is_about(figure, rows, row, subjects, &row_subject) ||
                !is_about(figure, rows, row, categories, &row_category))
                continue;
            *subject = row_subject;
            *category = row_category;
            char *name = cell_string(rows, row, item);
            double value = cell_drawable(rows, row, share);
            add_bar(&chart, drawn_name(figure, text_of(name)), value, value < 0 ? COOL : WARM);
            free(name);
        }
    }
    if (chart.count == 0)
        fail_at(table_file(table), 0, "no row explains this --item and --category");
    table_close(table);
    return chart;
}

// Keeps the `most` bars that are furthest from 0, from the highest down. Returns the others' sum.
static double keep_largest(BarChart *chart, size_t first, size_t most)
{
    Bar *bars = chart->bars + first;
    size_t count = chart->count - first, high = 0, low = count;
    sort_from_highest(bars, count);
    while (high < low && high + count - low < most) {
        if (fabs(bars[high].value) >= fabs(bars[low - 1].value))
            high++;
        else
            low--;
    }
    double others = 0;
    for (size_t i = high; i < low; i++)
        others += bars[i].value;
    memmove(bars + high, bars + low, (count - low) * sizeof *bars);
    chart->count -= low - high;
    return others;
}

typedef struct {
    double size;
    const char *name;
} Unit;

// Shares are tiny, and their zeros hard to count.
static Unit unit_for(double largest)
{
    return largest >= 1e-3   ? (Unit){1e-3, "thousandths"}
           : largest >= 1e-6 ? (Unit){1e-6, "millionths"}
                             : (Unit){1e-9, "billionths"};
}

void prepare_explanation(Figure *figure, const Request *request)
{
    allow_at_most(request->items, 1, "item");
    allow_at_most(request->categories, 1, "category");
    const char *subject = request->items.count ? request->items.values[0] : NULL;
    const char *category = request->categories.count ? request->categories.values[0] : NULL;
    BarChart chart = read_shares(figure, request->input, request->reading, &subject, &category);
    subject = drawn_name(figure, text_of(subject ? subject : "the item"));
    category = drawn_name(figure, text_of(category ? category : "the category"));

    size_t read = chart.count;
    bool has_rest = read > 1 && strcmp(chart.bars[read - 1].name, "(rest)") == 0;
    double rest = has_rest ? chart.bars[--chart.count].value : 0;
    rest += keep_largest(&chart, 0, request->number);
    Unit unit = unit_for(fmax(fabs(chart.bars[0].value), fabs(chart.bars[chart.count - 1].value)));
    double total = rest;
    for (size_t i = 0; i < chart.count; i++) {
        total += chart.bars[i].value;
        chart.bars[i].value /= unit.size;
    }
    // As a bar, the rest would dwarf all others.
    if (chart.count < read)
        add_caption(figure,
                    "All other items together add %.1f. In all, the affinity is %.1f %s %s the "
                    "neutral 0.5.",
                    rest / unit.size, fabs(total) / unit.size, unit.name,
                    total < 0 ? "below" : "above");

    figure->title = figure_string(figure, "What pulls %s towards %s", subject, category);
    figure->x_label = figure_string(figure, "Share of the affinity, in %s", unit.name);
    figure->y_label = "Item";
    add_colour_key(figure, WARM, "pulls towards");
    add_colour_key(figure, COOL, "pulls away");
    finish_bar_chart(figure, &chart);
}

static void add_weights(Figure *figure, BarChart *chart, const Matrix *matrix, size_t column,
                        size_t panel, size_t most)
{
    size_t first = chart->count;
    for (size_t row = 0; row < matrix->rows; row++) {
        Text name = names_get(matrix->row_names, row);
        double weight = matrix_row(matrix, row)[column];
        if (fabs(weight) > 0 && !text_is(name, "(intercept)") && !text_is(name, "intercept"))
            add_bar(chart, drawn_name(figure, name), weight, weight < 0 ? COOL : WARM);
    }
    if (chart->count == first)
        add_bar(chart, "(every weight)", 0, GREY);
    size_t used = chart->count - first;
    keep_largest(chart, first, most);
    for (size_t i = first; i < chart->count; i++)
        chart->bars[i].panel = panel;
    const char *category = name_of(figure, matrix->column_names, column);
    figure->headings[panel] =
        used > most ? figure_string(figure, "%s (largest %zu of %zu)", category, most, used)
                    : category;
}

void prepare_weights(Figure *figure, const Request *request)
{
    allow_at_most(request->categories, MAX_PANELS, "category");
    Matrix matrix = read_drawable(request->input, request->reading);
    Choice columns =
        choose_and_tell(figure, matrix.column_names, request->categories, 6, "category");
    set_panels(figure, columns.count, 2);
    size_t most = columns.count > 2 ? (request->number + 1) / 2 : request->number;
    BarChart chart = {0};
    for (size_t panel = 0; panel < columns.count; panel++)
        add_weights(figure, &chart, &matrix, columns.ids[panel], panel, most);

    figure->title = "The features that tell the categories apart";
    figure->x_label = "Weight";
    figure->y_label = "Feature";
    add_colour_key(figure, WARM, "speaks for the category");
    add_colour_key(figure, COOL, "speaks against it");
    finish_bar_chart(figure, &chart);
    matrix_free(&matrix);
}

void prepare_groups(Figure *figure, const Request *request)
{
    Matrix matrix = read_drawable(request->input, request->reading);
    Choice rows = choose_and_tell(figure, matrix.row_names, (Strings){0}, request->number, "row");
    Choice columns = choose_and_tell(figure, matrix.column_names, (Strings){0}, 6, "column");
    Colour colours[MAX_CHOSEN];
    for (size_t column = 0; column < columns.count; column++) {
        colours[column] = scale_colour((double)(column + 1) / (double)columns.count);
        add_colour_key(figure, colours[column], name_of(figure, matrix.column_names, column));
    }
    BarChart chart = {.base = isnan(request->centre) ? 0 : request->centre,
                      .group_size = columns.count};
    for (size_t row = 0; row < rows.count; row++) {
        const char *group = name_of(figure, matrix.row_names, row);
        for (size_t column = 0; column < columns.count; column++) {
            const char *name = column == 0 ? group : NULL;
            if (in_terminal(figure))
                name = figure_string(figure, "%s: %s", group,
                                     name_of(figure, matrix.column_names, column));
            add_bar(&chart, name, matrix_row(&matrix, row)[column], colours[column]);
        }
    }

    figure->x_label = capitalised(figure, request->quantity ? request->quantity : "value");
    figure->y_label = capitalised(figure, matrix.id_header);
    figure->title = figure_string(figure, "%s by %s", figure->x_label,
                                  *matrix.id_header ? matrix.id_header : "row");
    if (chart.base != 0)
        add_caption(figure, "Bars start at %g.", chart.base);
    finish_bar_chart(figure, &chart);
    matrix_free(&matrix);
}
