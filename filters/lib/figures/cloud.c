#include "figures/cloud.h"

#include "base/random.h"
#include "figures/lettering.h"
#include "tsv/source.h"

#include <stdlib.h>

// A point takes about 120 bytes of SVG, so these keep a figure under 2 MB.
enum { MOST_POINTS = 12000, SAMPLE = 8000, LEAST_PER_LAYER = 100, SPARSE_GRID = 56 };

Cloud cloud_new(const Names *names)
{
    size_t count = names_count(names);
    return (Cloud){.count = count,
                   .spots = allocate(count, sizeof(Spot)),
                   .layer = allocate(count, sizeof(uint8_t)),
                   .names = names};
}

void cloud_free(Cloud *cloud)
{
    free(cloud->spots);
    free(cloud->layer);
    free(cloud->obstacles);
}

void add_obstacle(Cloud *cloud, Spot spot)
{
    cloud->obstacles =
        grow(cloud->obstacles, &cloud->obstacle_capacity, cloud->obstacle_count + 1, sizeof spot);
    cloud->obstacles[cloud->obstacle_count++] = spot;
}

static bool is_defined(Spot spot)
{
    return !isnan(spot.x) && !isnan(spot.y);
}

void cloud_extent(const Cloud *cloud, const char *path, Range *x, Range *y)
{
    *x = *y = EMPTY_RANGE;
    for (size_t i = 0; i < cloud->count; i++) {
        if (is_defined(cloud->spots[i])) {
            range_include(x, cloud->spots[i].x);
            range_include(y, cloud->spots[i].y);
        }
    }
    if (x->low > x->high)
        fail_at(source_name(path), 0, "every row has an NA, so there is nothing to draw");
}

static Spot to_pixels(const Figure *figure, Spot spot)
{
    return (Spot){range_position(figure->x.range, spot.x) * figure->width,
                  range_position(figure->y.range, spot.y) * figure->height};
}

static Spot to_axes(const Figure *figure, Spot pixel)
{
    return (Spot){figure->x.range.low + pixel.x / figure->width * range_span(figure->x.range),
                  figure->y.range.low + pixel.y / figure->height * range_span(figure->y.range)};
}

// A random sample keeps the density. With it come enough of each layer to show where that lies,
// and a point for each part of the frame that would seem empty.
static size_t thin(const Figure *figure, const Cloud *cloud, uint32_t *drawn, size_t count)
{
    Random random = random_stream(0, 0);
    uint32_t *order = random_permutation(&random, count);
    bool occupied[SPARSE_GRID + 1][SPARSE_GRID + 1] = {0};
    size_t in_layer[MAX_LAYERS] = {0}, kept = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t id = drawn[order[i]];
        size_t column = (size_t)(range_position(figure->x.range, cloud->spots[id].x) * SPARSE_GRID);
        size_t row = (size_t)(range_position(figure->y.range, cloud->spots[id].y) * SPARSE_GRID);
        if (i < SAMPLE || in_layer[cloud->layer[id]] < LEAST_PER_LAYER || !occupied[row][column]) {
            occupied[row][column] = true;
            in_layer[cloud->layer[id]]++;
            order[kept++] = id;
        }
    }
    memcpy(drawn, order, kept * sizeof *drawn);
    free(order);
    return kept;
}

static size_t choose_drawn(Figure *figure, const Cloud *cloud, uint32_t *drawn)
{
    size_t count = 0;
    for (uint32_t i = 0; i < cloud->count; i++)
        if (is_defined(cloud->spots[i]))
            drawn[count++] = i;
    if (count < cloud->count)
        add_caption(figure, "Left out for an undefined value: %zu of %zu.", cloud->count - count,
                    cloud->count);
    if (count <= MOST_POINTS)
        return count;
    size_t kept = thin(figure, cloud, drawn, count);
    add_caption(figure, "Drawn: a random sample of %zu of the %zu, with outliers kept.", kept,
                count);
    return kept;
}

static void add_point(Figure *figure, Block *block, const Cloud *cloud, uint32_t id)
{
    Marker marker = cloud->markers[cloud->layer[id]];
    ADD_ROW(block, NULL, cloud->spots[id].x, cloud->spots[id].y, point_type(figure, marker),
            marker.colour);
}

static void add_callout(Figure *figure, const Callout *callout, const char *name)
{
    Spot from = to_axes(figure, callout->anchor), to = to_axes(figure, leader_end(callout));
    Spot centre = to_axes(figure, callout->centre);
    ADD_ROW(figure_block(figure, "leaders"), NULL, from.x, from.y, to.x - from.x, to.y - from.y);
    ADD_ROW(figure_block(figure, "plates"), NULL, centre.x, centre.y,
            callout->width / 2 / figure->width * range_span(figure->x.range),
            callout->height / 2 / figure->height * range_span(figure->y.range));
    ADD_ROW(figure_block(figure, "names"), name, centre.x, centre.y);
}

static void add_names(Figure *figure, const Cloud *cloud, const Spot *pixels, size_t pixel_count)
{
    Callout *callouts = allocate(cloud->named_count, sizeof *callouts);
    const char **names = (const char **)allocate(cloud->named_count, sizeof *names);
    size_t count = 0, placed = 0;
    for (size_t i = 0; i < cloud->named_count; i++) {
        uint32_t id = cloud->named[i];
        if (!is_defined(cloud->spots[id]))
            continue;
        add_point(figure, figure_block(figure, "named_points"), cloud, id);
        names[count] = drawn_name(figure, names_get(cloud->names, id));
        callouts[count] = (Callout){.anchor = to_pixels(figure, cloud->spots[id]),
                                    .width = text_width(figure, names[count], SMALL_FONT) + 4,
                                    .height = in_terminal(figure) ? LINE_HEIGHT + 1 : 15};
        count++;
    }
    place_callouts(callouts, count, pixels, pixel_count, (Spot){figure->width, figure->height});
    for (size_t i = 0; i < count; i++) {
        if (callouts[i].placed)
            add_callout(figure, &callouts[i], names[i]);
        placed += callouts[i].placed;
    }
    if (placed < count)
        add_caption(figure, "There is room for %zu of the %zu names.", placed, count);
    free((void *)names);
    free(callouts);
}

void add_cloud(Figure *figure, const Cloud *cloud)
{
    const char *blocks[] = {"named_points", "leaders", "plates", "names"};
    for (size_t i = 0; i < LENGTH(blocks); i++)
        figure_block(figure, blocks[i]);
    uint32_t *drawn = allocate(cloud->count, sizeof *drawn);
    size_t count = choose_drawn(figure, cloud, drawn);
    set_number(figure, "point_radius", fmin(fmax(15 / pow((double)count, 0.25), 1.5), 4));

    Block *points = figure_block(figure, "points");
    for (size_t layer = 0; layer < MAX_LAYERS; layer++)
        for (size_t i = 0; i < count; i++)
            if (cloud->layer[drawn[i]] == layer)
                add_point(figure, points, cloud, drawn[i]);

    size_t taken = count + cloud->obstacle_count;
    Spot *pixels = allocate(taken, sizeof *pixels);
    for (size_t i = 0; i < taken; i++)
        pixels[i] =
            to_pixels(figure, i < count ? cloud->spots[drawn[i]] : cloud->obstacles[i - count]);
    add_names(figure, cloud, pixels, taken);
    free(pixels);
    free(drawn);
}
