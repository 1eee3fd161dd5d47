#include "figures/inputs.h"
#include "figures/kinds.h"
#include "figures/lettering.h"
#include "figures/page.h"
#include "names/matcher.h"
#include "tsv/numbers.h"
#include "tsv/source.h"

enum { DEFAULT_PANELS = 6, MOST_BINS = 48, CURVE_STEPS = 160 };

typedef struct {
    double mean, deviation;
} Normal;

static void end_panel(Block *block)
{
    add_break(block);
    add_break(block);
}

// "fifths=-5" is "-5".
static Text bin_name(const Matrix *matrix, size_t column)
{
    Text name = names_get(matrix->column_names, column);
    const char *equals = memchr(name.bytes, '=', name.length);
    return equals ? text_between(equals + 1, name.bytes + name.length) : name;
}

static void set_histogram_frame(Figure *figure, size_t panels, double least_width)
{
    set_panels(figure, panels, panels == 4 || least_width > 400 ? 2 : 3);
    double width = fmax(least_width, panels == 1 ? 480 : figure->panels_across == 2 ? 360 : 290);
    set_frame(figure, in_terminal(figure) ? fmax(width, 480) : width, panels == 1 ? 280 : 200);
    figure->below = LINE_HEIGHT + 6;
}

void prepare_histograms(Figure *figure, const Request *request)
{
    allow_at_most(request->items, MAX_PANELS, "item");
    Matrix matrix = read_drawable(request->input, request->reading);
    Choice rows = choose_and_tell(figure, matrix.row_names, request->items, DEFAULT_PANELS, "item");
    Choice bins = choose_and_tell(figure, matrix.column_names, (Strings){0}, MOST_BINS, "column");
    double widest = 0;
    for (size_t bin = 0; bin < bins.count; bin++) {
        const char *name = name_of(figure, matrix.column_names, bin);
        ADD_ROW(figure_block(figure, "bin_names"), name, (double)bin, 0);
        widest = fmax(widest, text_width(figure, name, SMALL_FONT));
    }
    Range heights = {0, 0};
    Block *bars = figure_block(figure, "bars");
    for (size_t panel = 0; panel < rows.count; panel++) {
        figure->headings[panel] = name_of(figure, matrix.row_names, rows.ids[panel]);
        for (size_t bin = 0; bin < bins.count; bin++) {
            double value = matrix_row(&matrix, rows.ids[panel])[bin];
            if (isnan(value))
                add_caption(figure, "%s has NA for %s.", figure->headings[panel],
                            name_of(figure, matrix.column_names, bin));
            ADD_ROW(bars, NULL, (double)bin, isnan(value) ? 0 : value, 0.8, SLATE);
            range_include(&heights, value);
        }
        end_panel(bars);
    }
    figure->y_label = capitalised(figure, request->quantity ? request->quantity : "share of notes");
    figure->x_label = "Pitch class, from the tonic";
    figure->title = "Pitch profiles";
    set_histogram_frame(figure, rows.count, (double)bins.count * (widest + 5));
    figure->x.range = (Range){-0.7, (double)bins.count - 0.3};
    number_y_axis(figure, range_padded(heights, heights.low < 0 ? 0.06 : 0, 0.06));
    matrix_free(&matrix);
}

static Normal fit_of(const Matrix *fits, size_t row, const char *path)
{
    Normal fit = {matrix_row(fits, row)[require_matrix_column(fits, "mean", path)],
                  matrix_row(fits, row)[require_matrix_column(fits, "deviation", path)]};
    if (isnan(fit.mean) || !(fit.deviation > 1e-90))
        fail_at(source_name(path), 0, "`%.*s` needs a mean and a deviation above 0",
                SHOWN(names_get(fits->row_names, row)));
    return fit;
}

// Returns their range, and in *spacing the least distance between two of them.
static Range read_places(const Matrix *observed, const char *path, double *places, double *spacing)
{
    if (observed->columns > MAX_CHOSEN)
        fail_at(source_name(path), 0, "curves has room for %d columns", MAX_CHOSEN);
    Range range = EMPTY_RANGE;
    *spacing = INFINITY;
    for (size_t column = 0; column < observed->columns; column++) {
        if (!parse_number(bin_name(observed, column), '.', &places[column]) ||
            fabs(places[column]) > 1e9)
            fail_at(source_name(path), 1, "the column `%.*s` names no place; use numbers",
                    SHOWN(names_get(observed->column_names, column)));
        range_include(&range, places[column]);
        for (size_t other = 0; other < column; other++)
            *spacing = fmin(*spacing, fabs(places[column] - places[other]));
    }
    *spacing = isfinite(*spacing) && *spacing > 0 ? *spacing : 1;
    return (Range){range.low - 0.7 * *spacing, range.high + 0.7 * *spacing};
}

static void add_normal_curve(Block *curves, Normal fit, Range range, double spacing, Range *heights)
{
    for (int step = 0; step <= CURVE_STEPS; step++) {
        double x = range.low + range_span(range) * step / CURVE_STEPS;
        double z = (x - fit.mean) / fit.deviation;
        double share = spacing * exp(-z * z / 2) / (fit.deviation * sqrt(2 * M_PI));
        ADD_ROW(curves, NULL, x, share);
        range_include(heights, fmin(share, 1));
    }
    end_panel(curves);
}

void prepare_curves(Figure *figure, const Request *request)
{
    allow_at_most(request->categories, MAX_PANELS, "category");
    Matrix observed = read_drawable(request->input, request->reading),
           fits = read_drawable(request->fit, request->reading);
    Choice rows = choose_and_tell(figure, observed.row_names, request->categories, DEFAULT_PANELS,
                                  "category");
    double places[MAX_CHOSEN], spacing = 1;
    Range range = read_places(&observed, request->input, places, &spacing), heights = {0, 0};
    Block *bars = figure_block(figure, "bars"), *curves = figure_block(figure, "curves");
    for (size_t panel = 0; panel < rows.count; panel++) {
        const char *name = names_get(observed.row_names, rows.ids[panel]).bytes;
        uint32_t rank = require_name(fits.row_names, name, "fitted category");
        Normal fit = fit_of(&fits, rank, request->fit);
        figure->headings[panel] =
            figure_string(figure, "%s\nmean %.2f, deviation %.2f",
                          drawn_name(figure, text_of(name)), fit.mean, fit.deviation);
        const double *counts = matrix_row(&observed, rows.ids[panel]);
        double total = 0;
        for (size_t column = 0; column < observed.columns; column++)
            total += fmax(counts[column], 0);
        for (size_t column = 0; column < observed.columns; column++) {
            double share = counts[column] > 0 ? counts[column] / total : 0;
            ADD_ROW(bars, NULL, places[column], share, 0.8 * spacing, category_colour(rank));
            range_include(&heights, share);
        }
        end_panel(bars);
        add_normal_curve(curves, fit, range, spacing, &heights);
    }
    figure->title = "Observed chords and fitted normal curves";
    figure->x_label = "Place on the circle of fifths, from the tonic";
    figure->y_label = "Share of chords";
    if (!in_terminal(figure)) {
        add_key(figure, (Marker){GREY, SHAPE_SQUARE, 0}, "observed");
        add_key(figure, (Marker){INK, SHAPE_LINE, 0}, "fitted");
    }
    set_histogram_frame(figure, rows.count, 0);
    number_x_axis(figure, range);
    if (spacing == 1 && range_span(range) < 16)
        figure->x.step = 1;
    number_y_axis(figure, range_padded(heights, 0, 0.06));
    matrix_free(&observed);
    matrix_free(&fits);
}

// For data whose best fit is (m, s), the mean negative log-likelihood at (m + u s, v s) lies
// ln v + (1 + u²) / 2v² - 1/2 above the least. This solves that for u, which is 0 if nothing does.
static double half_width(double excess, double v)
{
    return sqrt(fmax(2 * v * v * (excess + 0.5 - log(v)) - 1, 0));
}

// Where the outline of a level closes: between v = 1, which is inside it, and `outside`.
static double closing(double excess, double outside)
{
    double inside = 1;
    for (int step = 0; step < 50; step++) {
        double v = (inside + outside) / 2;
        *(half_width(excess, v) > 0 ? &inside : &outside) = v;
    }
    return inside;
}

static void add_level(Figure *figure, Normal fit, double excess, Marker marker)
{
    Block *levels = figure_block(figure, "levels");
    double low = closing(excess, 0), high = closing(excess, 100);
    for (int step = 0; step <= 2 * CURVE_STEPS; step++) {
        double angle = M_PI * step / CURVE_STEPS, v = low + (high - low) * (1 - cos(angle)) / 2;
        double x = fit.mean + copysign(half_width(excess, v), sin(angle)) * fit.deviation;
        ADD_ROW(levels, NULL, fmin(fmax(x, figure->x.range.low), figure->x.range.high),
                fmin(fmax(v * fit.deviation, figure->y.range.low), figure->y.range.high),
                point_type(figure, marker), marker.colour);
    }
    end_panel(levels);
}

// From the optimum outwards.
static Marker level_marker(size_t level, size_t levels)
{
    return (Marker){scale_colour(1 - (double)level / (double)(levels - 1)), SHAPE_SQUARE,
                    (char)('A' + level)};
}

void prepare_surface(Figure *figure, const Request *request)
{
    static const double excesses[] = {0.01, 0.03, 0.07, 0.15, 0.3, 0.5, 0.8};
    allow_at_most(request->categories, 1, "category");
    Matrix fits = read_drawable(request->input, request->reading);
    uint32_t row = choose(fits.row_names, request->categories, 1, "category").ids[0];
    Normal fit = fit_of(&fits, row, request->input);
    set_frame(figure, 520, 440);
    double reach = 1.5 * fit.deviation;
    number_x_axis(figure, range_padded((Range){fit.mean - reach, fit.mean + reach}, 0, 0));
    number_y_axis(figure, (Range){0.3 * fit.deviation, 2.4 * fit.deviation});

    double least = log(fit.deviation) + (1 + log(2 * M_PI)) / 2;
    size_t levels = LENGTH(excesses);
    figure->legend_title = "Negative log-likelihood";
    Marker optimum = {WHITE, SHAPE_CIRCLE, 'X'};
    add_key(figure, (Marker){INK, SHAPE_RING, 'X'}, figure_string(figure, "%.2f (optimum)", least));
    for (size_t i = 0; i < levels; i++) {
        add_level(figure, fit, excesses[levels - 1 - i], level_marker(levels - 1 - i, levels));
        add_key(figure, level_marker(i, levels),
                figure_string(figure, "up to %.2f", least + excesses[i]));
    }
    ADD_ROW(figure_block(figure, "optimum"), NULL, fit.mean, fit.deviation,
            point_type(figure, optimum));
    set_number(figure, "level_count", (double)levels);

    figure->title = figure_string(figure, "%s: likelihood of each mean and deviation",
                                  name_of(figure, fits.row_names, row));
    figure->x_label = "Mean";
    figure->y_label = "Deviation";
    add_caption(figure,
                "The optimum is at mean %.2f and deviation %.2f. Values are per observation.",
                fit.mean, fit.deviation);
    matrix_free(&fits);
}
