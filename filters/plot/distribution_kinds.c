// The figures of distributions: histograms, curves and surface.
#include "names/matcher.h"
#include "plot/inputs.h"
#include "plot/kinds.h"
#include "tsv/numbers.h"
#include "tsv/source.h"

enum { MOST_BINS = 48 };

typedef struct {
    double mean, deviation;
} Normal;

void prepare_histograms(Figure *figure, const Request *request)
{
    Matrix matrix = read_drawable(request->input, request->reading);
    const Names *titles = request->titles_of(matrix.row_names);
    Choice rows = request->items.count
                      ? choose_items(matrix.row_names, titles, request->items, 0)
                      : choose_and_tell(figure, titles, request->items,
                                        panels_fitting(figure, 9, USUAL_PANELS), "row");
    Choice bins = choose_and_tell(figure, matrix.column_names, (Strings){0}, MOST_BINS, "column");
    figure->columns = "panel\tx\tvalue";
    for (size_t bin = 0; bin < bins.count; bin++)
        ADD_ROW(figure, COLUMN, name_of(figure, matrix.column_names, bin), NAN, (double)bin + 1);
    for (size_t panel = 1; panel <= rows.count; panel++) {
        const char *name = name_of(figure, titles, rows.ids[panel - 1]);
        ADD_ROW(figure, PANEL, name, (double)panel);
        for (size_t bin = 0; bin < bins.count; bin++) {
            double value = matrix_row(&matrix, rows.ids[panel - 1])[bin];
            if (isnan(value))
                add_caption(figure, "%s has NA for %s.", name,
                            name_of(figure, matrix.column_names, bin));
            ADD_ROW(figure, BAR, "", (double)panel, (double)bin + 1, value);
        }
    }
    if (request->quantity)
        figure->own.y_label = capitalised(request->quantity);
}

static Normal fit_of(const Matrix *fits, Text name, const char *path)
{
    Normal fit = {require_value(fits, name, text_of("mean"), path),
                  require_value(fits, name, text_of("deviation"), path)};
    if (isnan(fit.mean) || !(fit.deviation > 1e-90))
        fail_at(source_name(path), 0, "`%.*s` needs a mean and a deviation above 0", SHOWN(name));
    return fit;
}

// Returns the least distance between two of them.
static double read_places(const Matrix *observed, const char *path, double *places)
{
    if (observed->columns > MAX_CHOSEN)
        fail_at(source_name(path), 0, "curves has room for %d columns", MAX_CHOSEN);
    double spacing = INFINITY;
    for (size_t column = 0; column < observed->columns; column++) {
        Text name = names_get(observed->column_names, column);
        const char *equals = strchr(name.bytes, '='); // "fifths=-5" is at -5
        if (!parse_number(equals ? text_of(equals + 1) : name, '.', &places[column]) ||
            fabs(places[column]) > 1e9)
            fail_at(source_name(path), 1, "the column `%.*s` names no place; use numbers",
                    SHOWN(name));
        for (size_t other = 0; other < column; other++)
            spacing = fmin(spacing, fabs(places[column] - places[other]));
    }
    return isfinite(spacing) && spacing > 0 ? spacing : 1;
}

void prepare_curves(Figure *figure, const Request *request)
{
    Matrix observed = read_drawable(request->input, request->reading);
    Matrix fits = read_drawable(request->fit, request->reading);
    Choice rows = choose_and_tell(figure, observed.row_names, request->categories,
                                  panels_fitting(figure, 9, USUAL_PANELS), "category");
    figure->columns = "panel\trank\tx\tvalue\tmean\tdeviation";
    double places[MAX_CHOSEN];
    add_number_setting(figure, "spacing", read_places(&observed, request->input, places));
    for (size_t panel = 1; panel <= rows.count; panel++) {
        Text name = names_get(observed.row_names, rows.ids[panel - 1]);
        uint32_t fitted = require_name(fits.row_names, name.bytes, "fitted category");
        Normal fit = fit_of(&fits, names_get(fits.row_names, fitted), request->fit);
        ADD_ROW(figure, PANEL,
                format_string("%s: mean %.2f, deviation %.2f",
                              cut_name(figure, fits.row_names, fitted, 0.3), fit.mean,
                              fit.deviation),
                (double)panel, fitted + 1, NAN, NAN, fit.mean, fit.deviation);
        const double *counts = matrix_row(&observed, rows.ids[panel - 1]);
        double total = 0;
        for (size_t column = 0; column < observed.columns; column++)
            total += fmax(counts[column], 0);
        for (size_t column = 0; column < observed.columns; column++)
            ADD_ROW(figure, BAR, "", (double)panel, fitted + 1, places[column],
                    counts[column] > 0 ? counts[column] / total : 0);
    }
}

void prepare_surface(Figure *figure, const Request *request)
{
    Matrix fits = read_drawable(request->input, request->reading);
    uint32_t row = choose(fits.row_names, request->categories, 1, "category").ids[0];
    Normal fit = fit_of(&fits, names_get(fits.row_names, row), request->input);
    const char *name = name_of(figure, fits.row_names, row);
    figure->columns = "mean\tdeviation";
    ADD_ROW(figure, POINT, name, fit.mean, fit.deviation);
    figure->own.title = format_string("%s: likelihood of each mean and deviation", name);
    add_caption(figure,
                "The optimum is at mean %.2f and deviation %.2f. Values are per observation.",
                fit.mean, fit.deviation);
}
