#include "algebra/statistics.h"
#include "figures/cloud.h"
#include "figures/inputs.h"
#include "figures/kinds.h"
#include "figures/page.h"
#include "tables/labels_table.h"
#include "tsv/source.h"

// Above these two, a layer for each coloured category, the rarest on top.
enum { UNLABELLED_LAYER, GREY_LAYER, FIRST_CATEGORY_LAYER };

static const Marker background = {PALE_GREY, SHAPE_CIRCLE, 0};

static Cloud cloud_of_columns(const Matrix *matrix, size_t x, size_t y)
{
    Cloud cloud = cloud_new(matrix->row_names);
    for (size_t row = 0; row < matrix->rows; row++)
        cloud.spots[row] = (Spot){matrix_row(matrix, row)[x], matrix_row(matrix, row)[y]};
    cloud.markers[0] = (Marker){category_colour(0), SHAPE_CIRCLE, 'O'};
    return cloud;
}

static void require_two_columns(const Matrix *matrix, const char *path)
{
    if (matrix->columns < 2)
        fail_at(source_name(path), 0, "one column of numbers is too few; this figure needs two");
}

static void colour_by_label(Figure *figure, Cloud *cloud, const Labels *labels)
{
    size_t unlabelled = 0, grey = 0, several = 0;
    for (size_t item = 0; item < cloud->count; item++) {
        size_t count = labels_count(labels, item), coloured = 0;
        while (coloured < count && labels_of(labels, item)[coloured] < PALETTE_SIZE)
            coloured++;
        cloud->layer[item] =
            (uint8_t)(coloured ? FIRST_CATEGORY_LAYER + labels_of(labels, item)[coloured - 1]
                      : count  ? GREY_LAYER
                               : UNLABELLED_LAYER);
        unlabelled += count == 0;
        grey += count > 0 && coloured == 0;
        several += coloured > 1;
    }
    size_t categories = names_count(labels->categories);
    for (size_t rank = 0; rank < MIN(categories, PALETTE_SIZE); rank++) {
        cloud->markers[FIRST_CATEGORY_LAYER + rank] = category_marker(rank);
        add_key(figure, category_marker(rank), name_of(figure, labels->categories, rank));
    }
    cloud->markers[UNLABELLED_LAYER] = background;
    cloud->markers[GREY_LAYER] = category_marker(PALETTE_SIZE);
    if (grey)
        add_key(figure, cloud->markers[GREY_LAYER], "other");
    if (unlabelled)
        add_key(figure, background, "unlabelled");
    if (categories > PALETTE_SIZE)
        add_caption(figure, "Coloured: the %d largest of %zu categories.", PALETTE_SIZE,
                    categories);
    if (several)
        add_caption(figure, "An item with several colours takes the rarest.");
}

static Range centred(Range range, double span)
{
    double middle = (range.low + range.high) / 2;
    return (Range){middle - span / 2, middle + span / 2};
}

// The frame follows the cloud's shape, and a unit is as long on one axis as on the other.
static void fit_equal_scales(Figure *figure, Range x, Range y)
{
    double least = fmax(range_span(range_padded(x, 0, 0)), range_span(range_padded(y, 0, 0)));
    if (range_span(x) > 0 || range_span(y) > 0)
        least = fmax(fmax(fabs(x.low), fabs(y.low)) * 1e-11, 1e-90);
    double across = fmax(range_span(x), least) * 1.14, up = fmax(range_span(y), least) * 1.14;
    set_frame(figure, 780, fmin(fmax(780 * up / across, 520), 760));
    double unit = fmax(across / figure->width, up / figure->height);
    number_x_axis(figure, centred(x, unit * figure->width));
    number_y_axis(figure, centred(y, unit * figure->height));
    figure->x.step = figure->y.step = fmax(figure->x.step, figure->y.step);
}

void prepare_map(Figure *figure, const Request *request)
{
    Matrix matrix = read_drawable(request->input, request->reading);
    require_two_columns(&matrix, request->input);
    Cloud cloud = cloud_of_columns(&matrix, 0, 1);
    if (request->stats)
        add_caption(figure, "Stress %.3f, where 0 would keep every distance.",
                    read_stress(request->stats, request->reading));
    if (matrix.columns > 2)
        add_caption(figure, "Shown: the first 2 of %zu dimensions.", matrix.columns);
    if (request->labels) {
        Labels labels = read_labels(request->labels, request->label_reading, matrix.row_names, 1);
        colour_by_label(figure, &cloud, &labels);
    }
    Choice named = choose(matrix.row_names, request->items, 0, "item");
    size_t most = named.count + request->number;
    if (request->core) {
        choose_core(&named, request->core, request->reading, matrix.row_names, most);
        add_caption(figure, "Named: core items.");
    }
    if (request->popularity) {
        choose_popular(&named, request->popularity, request->side_reading, matrix.row_names, most);
        add_caption(figure, "Named: the most popular.");
    }
    cloud.named = named.ids;
    cloud.named_count = named.count;

    figure->title = figure_string(figure, "Map of %zu item%s", matrix.rows, plural(matrix.rows));
    figure->x_label = "Dimension 1";
    figure->y_label = "Dimension 2";
    Range x, y;
    cloud_extent(&cloud, request->input, &x, &y);
    fit_equal_scales(figure, x, y);
    add_cloud(figure, &cloud);
    cloud_free(&cloud);
    matrix_free(&matrix);
}

// The layer of an item is 1 for the larger category, plus 2 for the smaller.
static void mark_pair(Figure *figure, Cloud *cloud, const Profiles *profiles, const Choice *pair)
{
    bool swap = column_rank(profiles, pair->ids[0]) > column_rank(profiles, pair->ids[1]);
    size_t counts[4] = {0};
    for (size_t row = 0; row < cloud->count; row++) {
        cloud->layer[row] = (uint8_t)(is_labelled(profiles, row, pair->ids[swap]) +
                                      2 * is_labelled(profiles, row, pair->ids[!swap]));
        counts[cloud->layer[row]]++;
    }
    const char *names[] = {
        "neither", name_of(figure, profiles->matrix.column_names, pair->ids[swap]),
        name_of(figure, profiles->matrix.column_names, pair->ids[!swap]), "both"};
    Marker *markers = cloud->markers;
    markers[0] = background;
    markers[1] = category_marker(column_rank(profiles, pair->ids[swap]));
    markers[2] = category_marker(column_rank(profiles, pair->ids[!swap]));
    if (markers[2].shape == markers[1].shape)
        markers[2].shape = markers[1].shape == SHAPE_TRIANGLE ? SHAPE_CIRCLE : SHAPE_TRIANGLE;
    // Against the pale background, a small category needs a darker grey than elsewhere.
    if (markers[2].colour == GREY)
        markers[2] = (Marker){DARK_GREY, markers[2].shape, 'Q'};
    markers[3] = (Marker){INK, SHAPE_STAR, 'X'};
    for (size_t i = 1; i <= 4; i++)
        if (counts[i % 4])
            add_key(figure, markers[i % 4],
                    figure_string(figure, "%s%s (%zu)", names[i % 4],
                                  i < 3 && counts[3] ? " only" : "", counts[i % 4]));
}

static void add_neutral_lines(Figure *figure, double neutral)
{
    Block *lines = figure_block(figure, "neutral");
    Range x = figure->x.range, y = figure->y.range;
    if (x.low < neutral && neutral < x.high)
        ADD_ROW(lines, NULL, neutral, y.low, 0, range_span(y));
    if (y.low < neutral && neutral < y.high)
        ADD_ROW(lines, NULL, x.low, neutral, range_span(x), 0);
    if (lines->rows.length)
        add_caption(figure, "Dashed: the neutral %g.", neutral);
}

void prepare_scatter(Figure *figure, const Request *request)
{
    Profiles profiles = read_profiles(request);
    const Matrix *matrix = &profiles.matrix;
    require_two_columns(matrix, request->input);
    Choice pair = choose(matrix->column_names, request->categories, 2, "category");
    if (pair.count != 2)
        fail_usage("scatter needs two different categories; give --pair A B");
    Cloud cloud = cloud_of_columns(matrix, pair.ids[0], pair.ids[1]);
    if (request->labels)
        mark_pair(figure, &cloud, &profiles, &pair);
    else
        cloud.markers[0].colour = DARK_GREY;
    Choice named = choose(matrix->row_names, request->items, 0, "item");
    cloud.named = named.ids;
    cloud.named_count = named.count;

    const char *first = name_of(figure, matrix->column_names, pair.ids[0]);
    const char *second = name_of(figure, matrix->column_names, pair.ids[1]);
    const char *r = figure_number(figure, (NumberFormat){"%.2f"},
                                  column_correlation(matrix, pair.ids[0], pair.ids[1]));
    figure->title = figure_string(figure, "%s and %s: Pearson's r = %s", first, second, r);
    if (request->title)
        add_caption(figure, "Pearson's r = %s.", r);
    const char *quantity = capitalised(figure, profiles.quantity);
    figure->x_label = figure_string(figure, "%s to %s", quantity, first);
    figure->y_label = figure_string(figure, "%s to %s", quantity, second);
    add_caption(figure, "Each point is an item%s.", request->labels ? ", marked by its label" : "");

    Range x, y;
    cloud_extent(&cloud, request->input, &x, &y);
    set_frame(figure, 560, 500);
    number_x_axis(figure, range_padded(x, 0.04, 0.04));
    number_y_axis(figure, range_padded(y, 0.04, 0.04));
    add_neutral_lines(figure, profiles.neutral);
    add_cloud(figure, &cloud);
    cloud_free(&cloud);
    matrix_free(&profiles.matrix);
}
