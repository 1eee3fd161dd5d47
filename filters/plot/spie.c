// A spie chart: a pie whose sectors each have a radius of their own. Angles are in degrees,
// clockwise from the top.
#include "base/memory.h"
#include "base/sort.h"
#include "plot/inputs.h"
#include "plot/kinds.h"
#include "plot/lettering.h"
#include "plot/profiles.h"
#include "tsv/source.h"

// In ems.
static const double usual_radius = 15, least_radius = 4, name_gap = 1.8;

typedef struct {
    const char *name;
    double rank, from, to, centrality;
    Range interval;
    Point place; // of the name's inner end, from the centre
} Sector;

// Moves the names on the right (side 1) or the left (-1) along their ring, until they are a line
// apart and no further than `reach` from the centre's height.
static void spread_names(Sector *sectors, size_t count, int side, double ring, double reach)
{
    Point *places[MAX_CHOSEN]; // from the top down
    size_t found = 0;
    uint32_t *order = descending_order(&sectors->place.y, count, sizeof *sectors / sizeof(double));
    for (size_t i = 0; i < count; i++)
        if ((sectors[order[i]].place.x >= 0 ? 1 : -1) == side)
            places[found++] = &sectors[order[i]].place;
    double line =
        fmin((double)LINE_HEIGHT / EM, fmax(2 * reach / (double)MAX(found, 1), LEAST_LINE));
    double lowered[MAX_CHOSEN], raised = -INFINITY;
    for (size_t i = 0; i < found; i++)
        lowered[i] = fmin(places[i]->y, i ? lowered[i - 1] - line : INFINITY);
    // Halfway between pushing all down and pushing all up, each moves least.
    for (size_t i = found; i-- > 0;) {
        raised = fmax(places[i]->y, raised + line);
        places[i]->y = fmax(fmin((lowered[i] + raised) / 2, reach - (double)i * line),
                            (double)(found - 1 - i) * line - reach);
        // The name's corner that is nearest the centre keeps clear of the rim.
        double inner = fmax(fabs(places[i]->y) - line / 2, 0);
        double x = fmax(sqrt(fmax(ring * ring - inner * inner, 0)), fabs(places[i]->x));
        places[i]->x = side * fmax(x, 0.7);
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
static const char *percentage(double value)
{
    if (value >= 99.5 && value < 100)
        return format_string("%.1f%%", fmin(value, 99.9));
    return isnan(value) ? "NA" : format_string("%.0f%%", value);
}

// With two items, the first runs down the left half and the second down the right.
static Sector *cut_sectors(Figure *figure, const Request *request, const Profiles *profiles,
                           const Choice *rows, const Choice *columns)
{
    const Matrix *matrix = &profiles->matrix;
    Range *intervals = read_intervals(figure, request, matrix, rows, columns, "On each sector");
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
            const char *name = format_string(
                "%s %s", cut_name(figure, matrix->column_names, column, 0.18), percentage(value));
            sectors[at] = (Sector){.name = name,
                                   .rank = column_rank(profiles, column),
                                   .from = angle,
                                   .to = end,
                                   .centrality = value,
                                   .interval = intervals[at]};
            angle = end;
        }
    }
    return sectors;
}

// Places the names, and returns the largest radius that leaves room for them.
static double lay_out(const Figure *figure, Sector *sectors, size_t count)
{
    double widest = 0;
    for (size_t i = 0; i < count; i++)
        widest = fmax(widest, text_width(sectors[i].name, in_terminal(figure)));
    Point room = figure_room(figure);
    double ring = fmin(fmin(room.x / 2 - widest, room.y / 2), usual_radius + name_gap);
    ring = fmax(ring, least_radius + name_gap);
    for (size_t i = 0; i < count; i++) {
        double middle = (sectors[i].from + sectors[i].to) / 2 * M_PI / 180;
        sectors[i].place = (Point){ring * sin(middle), ring * cos(middle)};
    }
    double reach = isfinite(room.y) ? room.y / 2 : fmax(ring + 4, (double)count * 0.4);
    spread_names(sectors, count, -1, ring, reach);
    spread_names(sectors, count, 1, ring, reach);
    return ring - name_gap;
}

void prepare_spie(Figure *figure, const Request *request)
{
    Profiles profiles = read_profiles(request);
    if (profiles.content != CENTRALITIES)
        fail_at(source_name(request->input), 0,
                "spie needs centralities, from 0 to 100; pipe the table through kin-centrality");
    Choice rows = choose_subjects(figure, request, &profiles, 2);
    const char *first = full_name(figure, profiles.titles, rows.ids[0]);
    figure->own.title = rows.count == 1
                            ? worded(figure, "%s: centrality to each [category]", first)
                            : format_string("Centralities of %s (left) and %s (right)", first,
                                            full_name(figure, profiles.titles, rows.ids[1]));
    figure->columns = "rank\tfrom\tto\tvalue\tlow\thigh\tx\ty";

    add_caption(figure, "Radius: centrality, grey up to 50%%. Angle: [category] size.");
    size_t most = number_or(request, lines_fitting(figure, 0, LEAST_LINE, USUAL_NUMBER));
    Choice columns = choose_categories(figure, request, &profiles, &rows, most);
    size_t count = rows.count * columns.count;
    Sector *sectors = cut_sectors(figure, request, &profiles, &rows, &columns);
    double radius = lay_out(figure, sectors, count);
    add_number_setting(figure, "items", (double)rows.count);
    add_number_setting(figure, "radius", radius);
    for (const Sector *sector = sectors; sector < sectors + count; sector++)
        ADD_ROW(figure, SECTOR, sector->name, sector->rank, sector->from, sector->to,
                sector->centrality, sector->interval.low, sector->interval.high,
                100 * sector->place.x / radius, 100 * sector->place.y / radius);
}
