// A spie chart: a pie whose sectors each have a radius of their own. Angles are in degrees,
// clockwise from the top.
#include "base/memory.h"
#include "plot/inputs.h"
#include "plot/kinds.h"
#include "plot/lettering.h"
#include "plot/profiles.h"
#include "tsv/source.h"

#include <stdlib.h>

enum { USUAL_RADIUS = 190, LEAST_RADIUS = 50, NAME_GAP = 26 };

typedef struct {
    const char *name;
    double rank, from, to, centrality;
    Range interval;
    Point place; // of the name's inner end, in pixels from the centre
} Sector;

static double middle(const Sector *sector)
{
    return (sector->from + sector->to) / 2 * M_PI / 180;
}

// Moves heights, which fall, as little as keeps them a line apart: pool adjacent violators.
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

// Places the names on the right (side 1) or the left (-1), on a ring around the chart.
static void place_names(Sector *sectors, size_t count, int side, double ring)
{
    Sector *named[MAX_CHOSEN]; // from the top down
    double heights[MAX_CHOSEN];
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
        double x = fmax(sqrt(fmax(ring * ring - inner * inner, 0)), ring * fabs(sin(angle)));
        named[i]->place = (Point){side * fmax(x, CELL_WIDTH), y};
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
        return figure_string(figure, "%.1f%%", fmin(value, 99.9));
    return isnan(value) ? "NA" : figure_string(figure, "%.0f%%", value);
}

// With two items, the first runs down the left half and the second down the right.
static Sector *cut_sectors(Figure *figure, const Request *request, const Profiles *profiles,
                           const Choice *rows, const Choice *columns)
{
    const Matrix *matrix = &profiles->matrix;
    Range *intervals = read_intervals(figure, request, matrix, rows, columns);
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
            sectors[at] = (Sector){.name = name,
                                   .rank = column_rank(profiles, column),
                                   .from = angle,
                                   .to = end,
                                   .centrality = value,
                                   .interval = intervals[at]};
            angle = end;
        }
    }
    free(intervals);
    return sectors;
}

// Places the names, and returns the largest radius that leaves room for them.
static double lay_out(const Figure *figure, Sector *sectors, size_t count)
{
    double beside = 0;
    for (size_t i = 0; i < count; i++)
        beside = fmax(beside, EM * text_width(sectors[i].name, in_terminal(figure)) + NAME_GAP);
    Point frame =
        expected_frame(figure, (Point){2 * (USUAL_RADIUS + beside), 2 * (USUAL_RADIUS + NAME_GAP)});
    // It has no axes, whose room it takes.
    double radius = frame.x / 2 - beside + (figure->canvas.width > 0 ? 2.5 * EM : 0);
    radius = fmax(radius, LEAST_RADIUS);
    while (true) {
        place_names(sectors, count, -1, radius + NAME_GAP);
        place_names(sectors, count, 1, radius + NAME_GAP);
        Range heights = {-radius, radius};
        for (size_t i = 0; i < count; i++)
            range_include(&heights, sectors[i].place.y);
        if (figure->canvas.height == 0 || range_span(heights) + 2 * EM <= frame.y ||
            radius <= LEAST_RADIUS)
            return radius;
        radius -= 2;
    }
}

void prepare_spie(Figure *figure, const Request *request)
{
    Profiles profiles = read_profiles(request);
    if (profiles.content != CENTRALITIES)
        fail_at(source_name(request->input), 0,
                "spie needs centralities, from 0 to 100; pipe the table through kin-centrality");
    Choice rows = choose_subjects(figure, request, &profiles, 2);
    Choice columns = choose_categories(figure, request, &profiles, &rows);
    const char *first = name_of(figure, profiles.titles, rows.ids[0]);
    figure->title = rows.count == 1
                        ? figure_string(figure, "%s: centrality to each category", first)
                        : figure_string(figure, "Centralities of %s (left) and %s (right)", first,
                                        name_of(figure, profiles.titles, rows.ids[1]));
    figure->columns = "rank\tfrom\tto\tvalue\tlow\thigh\tx\ty";

    size_t count = rows.count * columns.count;
    Sector *sectors = cut_sectors(figure, request, &profiles, &rows, &columns);
    double radius = lay_out(figure, sectors, count);
    add_number_setting(figure, "items", (double)rows.count);
    add_number_setting(figure, "radius", radius / EM);
    for (const Sector *sector = sectors; sector < sectors + count; sector++)
        ADD_ROW(figure, SECTOR, sector->name, sector->rank, sector->from, sector->to,
                sector->centrality, sector->interval.low, sector->interval.high,
                100 * sector->place.x / radius, 100 * sector->place.y / radius);
    free(sectors);
    matrix_free(&profiles.matrix);
}
