#include "plot/cloud.h"

#include "base/memory.h"
#include "base/random.h"
#include "base/sort.h"
#include "plot/lettering.h"
#include "plot/placement.h"
#include "tsv/source.h"

// A point takes about 105 bytes of SVG, so a figure stays under 1 MB.
enum { MOST_POINTS = 8000 };
enum { LAYERS = OTHER_RANK + 2, LEAST_PER_LAYER = 50, SPARSE_GRID = 48 };

Cloud cloud_new(const Names *names)
{
    size_t count = names_count(names);
    return (Cloud){.count = count,
                   .points = allocate(count, sizeof(Point)),
                   .ranks = allocate(count, sizeof(int8_t)),
                   .names = names};
}

void add_obstacle(Cloud *cloud, Point from, Point to)
{
    cloud->obstacles = grow(cloud->obstacles, &cloud->obstacle_capacity,
                            cloud->obstacle_count + OBSTACLE_POINTS, sizeof from);
    for (int i = 0; i < OBSTACLE_POINTS; i++)
        cloud->obstacles[cloud->obstacle_count++] =
            (Point){from.x + (to.x - from.x) * i / OBSTACLE_POINTS,
                    from.y + (to.y - from.y) * i / OBSTACLE_POINTS};
}

Point frame_within(const Figure *figure, Point wanted)
{
    Point room = figure_room(figure);
    double width = fmax(room.x - 6, 4);
    if (isfinite(room.y))
        return (Point){width * EM, (room.y - 2) * EM};
    double scale = EM * fmin(width / wanted.x, 1);
    return (Point){wanted.x * scale, wanted.y * scale};
}

static bool is_defined(Point point)
{
    return !isnan(point.x) && !isnan(point.y);
}

void measure_cloud(Cloud *cloud, const char *path)
{
    cloud->x = cloud->y = EMPTY_RANGE;
    for (size_t i = 0; i < cloud->count; i++) {
        if (is_defined(cloud->points[i])) {
            range_include(&cloud->x, cloud->points[i].x);
            range_include(&cloud->y, cloud->points[i].y);
        }
    }
    if (cloud->x.low > cloud->x.high)
        fail_at(source_name(path), 0, "every row has an NA, so there is nothing to draw");
}

static Point to_pixels(const Cloud *cloud, Point point)
{
    return (Point){range_position(cloud->x, point.x) * cloud->frame.x,
                   range_position(cloud->y, point.y) * cloud->frame.y};
}

// Higher layers are drawn on top: the unlabelled, the grey, the categories by rank, the doubly
// marked.
static uint64_t layer_of(int rank)
{
    return (uint64_t)(rank == NO_LABEL      ? 0
                      : rank == OTHER_RANK  ? 1
                      : rank == BOTH_LABELS ? LAYERS - 1
                                            : rank + 1);
}

// A random sample keeps the density. First come enough of each layer to show where that lies, and a
// point for each part of the frame that would seem empty.
static void thin(const Cloud *cloud, uint64_t *drawn, size_t count)
{
    Random random = random_stream(0, 0);
    uint32_t *order = random_permutation(&random, count);
    bool occupied[SPARSE_GRID + 1][SPARSE_GRID + 1] = {0};
    size_t in_layer[LAYERS] = {0}, needed = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t id = (uint32_t)drawn[order[i]];
        size_t column = (size_t)(range_position(cloud->x, cloud->points[id].x) * SPARSE_GRID);
        size_t row = (size_t)(range_position(cloud->y, cloud->points[id].y) * SPARSE_GRID);
        order[i] = id;
        if (in_layer[layer_of(cloud->ranks[id])]++ < LEAST_PER_LAYER || !occupied[row][column]) {
            occupied[row][column] = true;
            order[i] = order[needed];
            order[needed++] = id;
        }
    }
    for (size_t i = 0; i < MOST_POINTS; i++)
        drawn[i] = order[i];
}

// Fills `drawn` with layer << 32 | id, in the order of drawing, and returns how many there are.
static size_t choose_drawn(Figure *figure, const Cloud *cloud, uint64_t *drawn)
{
    size_t count = 0;
    for (size_t i = 0; i < cloud->count; i++)
        if (is_defined(cloud->points[i]))
            drawn[count++] = i;
    if (count < cloud->count)
        add_caption(figure, "Left out for an undefined value: %s of %s.",
                    with_commas(cloud->count - count), with_commas(cloud->count));
    if (count > MOST_POINTS) {
        thin(cloud, drawn, count);
        add_caption(figure, "Drawn: a random sample of %s of the %s, with outliers kept.",
                    with_commas(MOST_POINTS), with_commas(count));
        count = MOST_POINTS;
    }
    for (size_t i = 0; i < count; i++)
        drawn[i] |= layer_of(cloud->ranks[drawn[i]]) << 32;
    sort_records(drawn, count, 1, HIGH_HALF);
    return count;
}

static void add_names(Figure *figure, const Cloud *cloud, const Point *taken, size_t taken_count)
{
    Callout callouts[MAX_CHOSEN];
    Choice named = {0};
    for (size_t i = 0; i < cloud->named.count; i++) {
        uint32_t id = cloud->named.ids[i];
        if (!is_defined(cloud->points[id]))
            continue;
        double width =
            EM * text_width(cut_name(figure, cloud->names, id, 0.3), in_terminal(figure));
        callouts[named.count] = (Callout){.anchor = to_pixels(cloud, cloud->points[id]),
                                          .width = in_terminal(figure) ? width + 4 : width,
                                          .height = in_terminal(figure) ? LINE_HEIGHT + 1 : 14};
        choice_add(&named, id);
    }
    place_callouts(callouts, named.count, taken, taken_count, cloud->frame);
    size_t placed = 0;
    for (size_t i = 0; i < named.count; i++) {
        uint32_t id = named.ids[i];
        if (callouts[i].placed)
            ADD_ROW(figure, NAME, cut_name(figure, cloud->names, id, 0.3), cloud->ranks[id],
                    cloud->points[id].x, cloud->points[id].y,
                    cloud->x.low + callouts[i].centre.x / cloud->frame.x * range_span(cloud->x),
                    cloud->y.low + callouts[i].centre.y / cloud->frame.y * range_span(cloud->y));
        placed += callouts[i].placed;
    }
    if (placed < named.count)
        add_caption(figure, "There is room for %zu of the %zu names.", placed, named.count);
}

// Keeps seven digits of the axis' span, far more than a figure shows: gnuplot reads them faster.
static double rounded(double value, Range axis)
{
    double scale = pow(10, ceil(6 - log10(range_span(axis))));
    return round(value * scale) / scale;
}

void add_cloud(Figure *figure, const Cloud *cloud)
{
    uint64_t *drawn = allocate(cloud->count, sizeof *drawn);
    size_t count = choose_drawn(figure, cloud, drawn);
    add_range_setting(figure, "x_range", cloud->x);
    add_range_setting(figure, "y_range", cloud->y);
    add_number_setting(figure, "points", (double)count);
    Point *taken = allocate(count + cloud->obstacle_count, sizeof *taken);
    for (size_t i = 0; i < count; i++) {
        uint32_t id = (uint32_t)drawn[i];
        ADD_ROW(figure, POINT, "", cloud->ranks[id], rounded(cloud->points[id].x, cloud->x),
                rounded(cloud->points[id].y, cloud->y));
        taken[i] = to_pixels(cloud, cloud->points[id]);
    }
    for (size_t i = 0; i < cloud->obstacle_count; i++)
        taken[count + i] = to_pixels(cloud, cloud->obstacles[i]);
    if (cloud->named.count)
        add_names(figure, cloud, taken, count + cloud->obstacle_count);
}
