// A spie chart: a pie whose sectors each have a radius of their own. The axes are in pixels from
// its centre, and angles in degrees clockwise from the top.
#include "figures/inputs.h"
#include "figures/kinds.h"
#include "figures/lettering.h"
#include "figures/page.h"
#include "tsv/source.h"

#include <stdlib.h>

enum { NAME_GAP = 26 };

typedef struct {
    double from, to;
    double centrality;
    Range interval;
    Colour colour;
    const char *name;
} Sector;

static double middle(const Sector *sector)
{
    return (sector->from + sector->to) / 2 * M_PI / 180;
}

static void add_ray(Figure *figure, const char *block, double angle, double from, double to)
{
    ADD_ROW(figure_block(figure, block), NULL, from * sin(angle), from * cos(angle),
            (to - from) * sin(angle), (to - from) * cos(angle));
}

static void add_sector(Figure *figure, const Sector *sector, double radius)
{
    // gnuplot's angles run anticlockwise from the right.
    if (sector->centrality > 0)
        ADD_ROW(figure_block(figure, "sectors"), NULL, 0, 0, sector->centrality / 100 * radius,
                90 - fmax(sector->from, sector->to), 90 - fmin(sector->from, sector->to),
                sector->colour);
    add_ray(figure, "spokes", sector->from * M_PI / 180, 0, radius);
    add_ray(figure, "spokes", sector->to * M_PI / 180, 0, radius);
    if (sector->interval.low <= sector->interval.high)
        add_ray(figure, "whiskers", middle(sector), sector->interval.low / 100 * radius,
                sector->interval.high / 100 * radius);
}

// Moves heights, which fall, as little as keeps them a line apart.
static void spread(double *heights, size_t count)
{
    for (size_t end = 1; end < count; end++) {
        // Pools each run of crowded names around its mean.
        double sum = heights[end];
        size_t start = end;
        for (; start > 0 && heights[start - 1] - heights[start] < LINE_HEIGHT + 1e-9; start--) {
            sum += heights[start - 1];
            double size = (double)(end - start + 2);
            for (size_t i = start - 1; i <= end; i++)
                heights[i] = sum / size + ((size - 1) / 2 - (double)(i - start + 1)) * LINE_HEIGHT;
        }
    }
}

// Names the sectors on the right (side 1) or the left (-1), from the top down, and widens the
// y axis to hold them.
static void add_names(Figure *figure, const Sector *sectors, size_t count, int side, double radius)
{
    const Sector *named[MAX_CHOSEN];
    double heights[MAX_CHOSEN], ring = radius + NAME_GAP;
    size_t found = 0;
    for (size_t i = 0; i < count; i++) {
        if ((sin(middle(&sectors[i])) >= 0 ? 1 : -1) != side)
            continue;
        double height = ring * cos(middle(&sectors[i]));
        size_t at = found++;
        for (; at > 0 && heights[at - 1] < height; at--) {
            heights[at] = heights[at - 1];
            named[at] = named[at - 1];
        }
        heights[at] = height;
        named[at] = &sectors[i];
    }
    spread(heights, found);
    for (size_t i = 0; i < found; i++) {
        double angle = middle(named[i]), y = heights[i];
        // The name's corner that is nearest the centre keeps clear of the rim.
        double inner = fmax(fabs(y) - LINE_HEIGHT / 2.0, 0);
        double x = side * fmax(sqrt(fmax(ring * ring - inner * inner, 0)), ring * fabs(sin(angle)));
        x = side * fmax(fabs(x), CELL_WIDTH);
        ADD_ROW(figure_block(figure, "leaders"), NULL, radius * sin(angle), radius * cos(angle),
                x - side * 3 - radius * sin(angle), y - radius * cos(angle), named[i]->colour);
        range_include(&figure->y.range, y);
        ADD_ROW(figure_block(figure, side > 0 ? "right_names" : "left_names"), named[i]->name, x,
                y);
    }
}

static size_t size_of(const Profiles *profiles, uint32_t column)
{
    uint32_t category = column_category(profiles, column);
    if (category == NO_NAME)
        fail("no item is labelled `%.*s`; give -l the labels that the table was made with",
             SHOWN(names_get(profiles->matrix.column_names, column)));
    return profiles->labels.sizes[category];
}

// Only the highest reads 100%.
static const char *percentage(Figure *figure, double value)
{
    if (value >= 99.5 && value < 100)
        return figure_number(figure, (NumberFormat){"%.1f%%"}, fmin(value, 99.9));
    return figure_number(figure, (NumberFormat){"%.0f%%"}, value);
}

// With two items, the first runs down the left half and the second down the right.
static Sector *cut_sectors(Figure *figure, const Request *request, const Profiles *profiles,
                           const Choice *rows, const Choice *columns)
{
    const Matrix *matrix = &profiles->matrix;
    Range *intervals = read_intervals(request->intervals, request->reading, matrix, rows, columns);
    Sector *sectors = allocate(rows->count * columns->count, sizeof *sectors);
    double total = 0;
    for (size_t i = 0; i < columns->count; i++)
        total += (double)size_of(profiles, columns->ids[i]);
    for (size_t half = 0, at = 0; half < rows->count; half++) {
        double sweep = rows->count == 1 ? 360 : half ? 180 : -180, angle = 0;
        for (size_t i = 0; i < columns->count; i++, at++) {
            uint32_t column = columns->ids[i];
            double value = matrix_row(matrix, rows->ids[half])[column];
            double end = angle + sweep * (double)size_of(profiles, column) / total;
            const char *name =
                figure_string(figure, "%s %s", name_of(figure, matrix->column_names, column),
                              percentage(figure, value));
            sectors[at] = (Sector){
                angle, end, value, intervals[at], category_colour(column_rank(profiles, column)),
                name};
            angle = end;
        }
    }
    free(intervals);
    return sectors;
}

// Returns the radius.
static double fit_width(Figure *figure, const Sector *sectors, size_t count)
{
    double beside = 0;
    for (size_t i = 0; i < count; i++)
        beside = fmax(beside, text_width(figure, sectors[i].name, BODY_FONT) + NAME_GAP + 4);
    double radius = fmax(fitted_width(figure, 2 * (190 + beside)) / 2 - beside, 64);
    figure->width = ceil(2 * (radius + beside));
    figure->x.range = (Range){-figure->width / 2, figure->width / 2};
    figure->y.range = (Range){-radius, radius};
    return radius;
}

static void add_titles(Figure *figure, const Profiles *profiles, const Choice *rows)
{
    const char *first = name_of(figure, profiles->matrix.row_names, rows->ids[0]);
    figure->title = rows->count == 1
                        ? figure_string(figure, "%s: centrality to each category", first)
                        : figure_string(figure, "Centralities of %s (left) and %s (right)", first,
                                        name_of(figure, profiles->matrix.row_names, rows->ids[1]));
    figure->x_label = "Radius: centrality. Angle: the category's share of the labelled items";
    for (size_t i = 0; i < rows->count; i++)
        tell_labels(figure, profiles, rows->ids[i]);
    if (!in_terminal(figure))
        add_key(figure, (Marker){PALE_GREY, SHAPE_CIRCLE, 0}, "the median item (50%)");
}

void prepare_spie(Figure *figure, const Request *request)
{
    Profiles profiles = read_profiles(request);
    const Matrix *matrix = &profiles.matrix;
    if (!profiles.is_centrality)
        fail_at(source_name(request->input), 0,
                "spie needs centralities, from 0 to 100; pipe the table through kin-centrality");
    Choice rows = choose_subjects(request, matrix, 2);
    add_titles(figure, &profiles, &rows);
    Choice columns = choose_and_tell(figure, matrix->column_names, request->categories,
                                     request->number, "category");
    if (request->intervals)
        add_key(figure, (Marker){INK, SHAPE_LINE, 0}, interval_name(figure, request));

    size_t count = rows.count * columns.count;
    Sector *sectors = cut_sectors(figure, request, &profiles, &rows, &columns);
    double radius = fit_width(figure, sectors, count);
    set_number(figure, "radius", radius);
    const char *blocks[] = {"sectors", "divider", "whiskers", "left_names", "right_names"};
    for (size_t i = 0; i < LENGTH(blocks); i++)
        figure_block(figure, blocks[i]);
    for (size_t i = 0; i < count; i++)
        add_sector(figure, &sectors[i], radius);
    if (rows.count == 2)
        add_ray(figure, "divider", 0, -radius, radius);
    // The rings' numbers stand on the largest sector.
    double beside = rows.count == 2 ? 0 : LINE_HEIGHT;
    for (int percent = 25; percent <= 100; percent += 25) {
        double ring = radius * percent / 100;
        ADD_ROW(figure_block(figure, "rings"), figure_string(figure, "%d%%", percent), beside,
                sqrt(fmax(ring * ring - beside * beside, 0)), ring);
    }
    add_names(figure, sectors, count, -1, radius);
    add_names(figure, sectors, count, 1, radius);
    figure->height = fitted_height(figure, range_span(figure->y.range) + 2 * LINE_HEIGHT);
    figure->y.range.high += LINE_HEIGHT;
    figure->y.range.low = figure->y.range.high - figure->height;
    free(sectors);
    matrix_free(&profiles.matrix);
}
