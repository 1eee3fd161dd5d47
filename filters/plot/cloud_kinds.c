// The figures of a point for each item: map and scatter.
#include "algebra/statistics.h"
#include "base/memory.h"
#include "plot/cloud.h"
#include "plot/inputs.h"
#include "plot/kinds.h"
#include "plot/lettering.h"
#include "plot/profiles.h"
#include "tables/labels_table.h"
#include "tables/matrix_table.h"
#include "tsv/source.h"

// The terminal tells categories apart by letters, of which more than these are a blur.
enum { LETTERED_RANKS = 12 };
// On a small map, fewer names leave the points in sight. The area is in pixels.
enum { USUAL_NAMES = 30, AREA_PER_NAME = 8000 };

static Cloud cloud_of_columns(const Matrix *matrix, const Names *titles, size_t x, size_t y,
                              const char *path)
{
    if (matrix->columns < 2)
        fail_at(source_name(path), 0, "one column of numbers is too few; this figure needs two");
    Cloud cloud = cloud_new(titles);
    for (size_t row = 0; row < matrix->rows; row++)
        cloud.points[row] = (Point){matrix_row(matrix, row)[x], matrix_row(matrix, row)[y]};
    measure_cloud(&cloud, path);
    return cloud;
}

// Returns how many categories get a colour: the key may take a quarter of the page.
static size_t add_key(Figure *figure, const Names *categories)
{
    size_t most =
        MIN(names_count(categories), in_terminal(figure) ? LETTERED_RANKS : COLOURED_RANKS);
    size_t count = 0;
    for (double least = 0.75 * figure_room(figure).y;
         count < most && figure_room(figure).y >= least; count++)
        ADD_ROW(figure, KEY, name_of(figure, categories, count), (double)count + 1);
    if (count < names_count(categories))
        add_caption(figure, "Coloured: the %zu largest of %zu [categories].", count,
                    names_count(categories));
    return count;
}

static void colour_by_label(Figure *figure, Cloud *cloud, const Labels *labels)
{
    size_t most = add_key(figure, labels->categories);
    bool has_unlabelled = false, has_other = false, has_several = false;
    for (size_t item = 0; item < cloud->count; item++) {
        size_t count = labels_count(labels, item), coloured = 0;
        while (coloured < count && labels_of(labels, item)[coloured] < most)
            coloured++;
        cloud->ranks[item] = (int8_t)(coloured ? labels_of(labels, item)[coloured - 1] + 1
                                      : count  ? OTHER_RANK
                                               : NO_LABEL);
        has_unlabelled |= count == 0;
        has_other |= count > 0 && coloured == 0;
        has_several |= coloured > 1;
    }
    if (has_other)
        ADD_ROW(figure, KEY, "other", OTHER_RANK);
    if (has_unlabelled)
        ADD_ROW(figure, KEY, worded(figure, "no [category]"), NO_LABEL);
    if (has_several)
        add_caption(figure, "[An item] with several [categories] shows the rarest.");
}

static Range centred(Range range, double span)
{
    double middle = (range.low + range.high) / 2;
    return (Range){middle - span / 2, middle + span / 2};
}

// The frame follows the cloud's shape, and a unit is as long on one axis as on the other.
static void fit_equal_scales(const Figure *figure, Cloud *cloud)
{
    Range x = cloud->x, y = cloud->y;
    double least = fmax(range_span(range_padded(x, 0)), range_span(range_padded(y, 0)));
    if (range_span(x) > 0 || range_span(y) > 0)
        least = fmax(fmax(fabs(x.low), fabs(y.low)) * 1e-11, 1e-90);
    double across = fmax(range_span(x), least) * 1.08, up = fmax(range_span(y), least) * 1.08;
    Point room = figure_room(figure);
    double height = isfinite(room.y) ? room.y : room.x * fmin(fmax(up / across, 0.6), 0.8);
    cloud->frame = (Point){room.x * EM, height * EM};
    double unit = fmax(across / cloud->frame.x, up / cloud->frame.y);
    cloud->x = centred(x, unit * cloud->frame.x);
    cloud->y = centred(y, unit * cloud->frame.y);
}

void prepare_map(Figure *figure, const Request *request)
{
    figure->columns = CLOUD_COLUMNS;
    Matrix matrix = read_drawable(request->input, request->reading);
    const Names *titles = request->titles_of(matrix.row_names);
    Cloud cloud = cloud_of_columns(&matrix, titles, 0, 1, request->input);
    figure->own.title = worded(figure, matrix.rows == 1 ? "Map of %s [item]" : "Map of %s [items]",
                               with_commas(matrix.rows));
    if (request->stats) {
        Matrix stats = read_matrix(request->stats, request->reading);
        add_caption(figure, "Stress %.3f, where 0 would keep every distance.",
                    require_value(&stats, text_of("stress"), names_get(stats.column_names, 0),
                                  request->stats));
    }
    if (matrix.columns > 2)
        add_caption(figure, "Shown: the first 2 of %zu dimensions.", matrix.columns);
    if (request->labels) {
        Labels labels = read_labels(request->labels, request->label_reading, matrix.row_names, 1);
        colour_by_label(figure, &cloud, &labels);
    }
    fit_equal_scales(figure, &cloud);
    double fitting = fmin(cloud.frame.x * cloud.frame.y / AREA_PER_NAME, USUAL_NAMES);
    size_t most = number_or(request, (size_t)fitting);
    bool names_all = matrix.rows <= most && !request->core && !request->popularity;
    cloud.named = choose_items(matrix.row_names, titles, request->items, names_all ? most : 0);
    most += cloud.named.count;
    if (request->core) {
        choose_core(&cloud.named, request->core, request->reading, matrix.row_names, most);
        add_caption(figure, "Named: core [items].");
    }
    if (request->popularity) {
        choose_popular(&cloud.named, request->popularity, request->side_reading, matrix.row_names,
                       most);
        add_caption(figure, "Named: the most popular.");
    }
    add_cloud(figure, &cloud);
}

static void mark_pair(Figure *figure, Cloud *cloud, const Profiles *profiles, const Choice *pair)
{
    // The key has the larger category first.
    bool swap = column_rank(profiles, pair->ids[0]) > column_rank(profiles, pair->ids[1]);
    uint32_t larger = pair->ids[swap], smaller = pair->ids[!swap];
    const Names *categories = profiles->matrix.column_names;
    const char *names[] = {"neither", cut_name(figure, categories, larger, 0.3),
                           cut_name(figure, categories, smaller, 0.3), "both"};
    double ranks[] = {NO_LABEL, column_rank(profiles, larger), column_rank(profiles, smaller),
                      BOTH_LABELS};
    // Categories without a colour borrow two, as grey would be lost on the background.
    if (ranks[2] > COLOURED_RANKS) {
        ranks[1] = ranks[1] > COLOURED_RANKS ? 1 : ranks[1];
        ranks[2] = ranks[1] == 2 ? 1 : 2;
    }
    size_t counts[4] = {0};
    for (size_t row = 0; row < cloud->count; row++) {
        int labels = is_labelled(profiles, row, larger) + 2 * is_labelled(profiles, row, smaller);
        cloud->ranks[row] = (int8_t)ranks[labels];
        counts[labels]++;
    }
    for (size_t i = 1; i <= 4; i++)
        if (counts[i % 4])
            ADD_ROW(figure, KEY,
                    format_string("%s%s (%s)", names[i % 4], i < 3 && counts[3] ? " only" : "",
                                  with_commas(counts[i % 4])),
                    ranks[i % 4]);
}

// Probabilities have more than one correlation, so theirs must come from kin-correlate.
static void tell_correlation(Figure *figure, const Request *request, const Profiles *profiles,
                             const uint32_t *pair)
{
    const Names *names = profiles->matrix.column_names;
    const char *r = NULL;
    if (request->stats) {
        Matrix all = read_matrix(request->stats, request->reading);
        double value = require_value(&all, names_get(names, pair[0]), names_get(names, pair[1]),
                                     request->stats);
        r = format_string("correlation %s", two_decimals(value));
    } else if (profiles->content != PROBABILITIES) {
        double value = column_correlation(&profiles->matrix, pair[0], pair[1]);
        r = format_string("Pearson's r = %s", two_decimals(value));
    }
    figure->own.title = format_string("%s and %s%s%s", name_of(figure, names, pair[0]),
                                      name_of(figure, names, pair[1]), r ? ": " : "", r ? r : "");
    if (r && figure->typed.title)
        add_caption(figure, "%s.", capitalised(r));
}

void prepare_scatter(Figure *figure, const Request *request)
{
    figure->columns = CLOUD_COLUMNS;
    Profiles profiles = read_profiles(request);
    Matrix *matrix = &profiles.matrix;
    Choice pair = choose(matrix->column_names, request->categories, 2, "category");
    if (pair.count != 2 && matrix->columns >= 2)
        fail_usage("scatter needs two different categories; give --pair A B");
    // Most probabilities would crowd into a corner.
    bool takes_roots = profiles.content == PROBABILITIES && isnan(profiles.neutral);
    for (size_t i = 0; takes_roots && i < matrix->rows * matrix->columns; i++)
        matrix->values[i] = sqrt(matrix->values[i]);
    add_setting(figure, "scale", takes_roots ? "root" : NULL);
    Cloud cloud =
        cloud_of_columns(matrix, profiles.titles, pair.ids[0], pair.ids[1], request->input);
    if (request->labels)
        mark_pair(figure, &cloud, &profiles, &pair);
    cloud.named = choose_items(matrix->row_names, profiles.titles, request->items, 0);
    cloud.x = range_padded(cloud.x, 0.04);
    cloud.y = range_padded(cloud.y, 0.04);

    tell_correlation(figure, request, &profiles, pair.ids);
    figure->own.x_label = column_label(figure, &profiles, pair.ids[0]);
    figure->own.y_label = column_label(figure, &profiles, pair.ids[1]);
    add_caption(figure, "Each point is [an item]%s.", takes_roots ? ", on square-root scales" : "");
    if (range_holds(cloud.x, profiles.neutral) || range_holds(cloud.y, profiles.neutral)) {
        add_number_setting(figure, "neutral", profiles.neutral);
        add_caption(figure, "Dashed: the neutral %g.", profiles.neutral);
    }
    cloud.frame = frame_within(figure, (Point){44, 40});
    add_cloud(figure, &cloud);
}
