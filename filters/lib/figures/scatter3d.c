// Three axes in an oblique view: the first runs right, the second recedes, the third rises.
// Projecting here and not in gnuplot lets names be placed so that they do not overlap.
#include "base/sort.h"
#include "figures/cloud.h"
#include "figures/inputs.h"
#include "figures/kinds.h"
#include "figures/lettering.h"
#include "figures/page.h"
#include "tsv/source.h"

#include <stdlib.h>

enum { AXES = 3, MOST_ITEMS = 40, FINE_STEPS = 100 };

// How far the depth of the box carries, as parts of the frame.
#define RECEDES_RIGHT 0.32
#define RECEDES_UP 0.28

// From the unit cube to the frame, whose axes run from 0 to 1.
static Spot project(double across, double deep, double up)
{
    return (Spot){across * (1 - RECEDES_RIGHT) + deep * RECEDES_RIGHT,
                  up * (1 - RECEDES_UP) + deep * RECEDES_UP};
}

static void add_segment(Figure *figure, const char *block, Spot from, Spot to)
{
    ADD_ROW(figure_block(figure, block), NULL, from.x, from.y, to.x - from.x, to.y - from.y);
}

// The lines on the floor, the left wall and the back wall where one axis is at this position.
static void add_grid_lines(Figure *figure, const char *block, int axis, double at)
{
    Spot corner = axis == 0 ? project(at, 1, 0) : axis == 1 ? project(0, at, 0) : project(0, 1, at);
    add_segment(figure, block, corner,
                axis == 0   ? project(at, 0, 0)
                : axis == 1 ? project(1, at, 0)
                            : project(0, 0, at));
    add_segment(figure, block, corner,
                axis == 0   ? project(at, 1, 1)
                : axis == 1 ? project(0, at, 1)
                            : project(1, 1, at));
}

static void add_axis(Figure *figure, int axis, Range range, double step)
{
    static const char *const tick_blocks[] = {"ticks_below", "ticks_right", "ticks_left"};
    NumberFormat format = number_format(range, step);
    long steps = lround(range_span(range) / step);
    for (long i = 0; i <= steps; i++) {
        double at = (double)i / (double)steps;
        add_grid_lines(figure, i == 0 || i == steps ? "edges" : "grid", axis, at);
        Spot tick = axis == 0   ? project(at, 0, 0)
                    : axis == 1 ? project(1, at, 0)
                                : project(0, 0, at);
        const char *text = figure_number(figure, format, range.low + (double)i * step);
        // At a corner, the number of the axis that ends there leaves no room for another.
        if (i > 0 || axis == 0)
            ADD_ROW(figure_block(figure, tick_blocks[axis]), text, tick.x, tick.y);
        figure->left = figure->right =
            fmax(figure->left, text_width(figure, text, SMALL_FONT) + 14);
    }
}

static Choice choose_highest(const Matrix *matrix, const Choice *columns)
{
    Choice rows = {0};
    for (int axis = 0; axis < AXES; axis++) {
        uint32_t *order =
            sorted_order(matrix->values + columns->ids[axis], matrix->rows, matrix->columns);
        size_t wanted = rows.count + 2;
        for (size_t i = matrix->rows; i-- > 0 && rows.count < wanted;)
            if (!isnan(matrix_row(matrix, order[i])[columns->ids[axis]]))
                choice_add(&rows, order[i]);
        free(order);
    }
    return rows;
}

// A range of whole steps around the chosen items' values.
static Axis axis_around(const Matrix *matrix, const Choice *rows, size_t column)
{
    Range range = EMPTY_RANGE;
    for (size_t i = 0; i < rows->count; i++)
        range_include(&range, matrix_row(matrix, rows->ids[i])[column]);
    range = range_padded(range, 0, 0);
    double step = round_step(range, 6);
    return (Axis){{floor(range.low / step) * step, ceil(range.high / step) * step}, step};
}

static void add_stem(Figure *figure, Cloud *cloud, Spot foot, Spot head)
{
    add_segment(figure, "stems", foot, head);
    for (int i = 0; i < FINE_STEPS; i++)
        add_obstacle(cloud, (Spot){foot.x, foot.y + (head.y - foot.y) * i / FINE_STEPS});
}

// The corner below the receding axis holds its numbers and label.
static void reserve_corner(Cloud *cloud)
{
    for (int deep = 0; deep < FINE_STEPS; deep++) {
        Spot edge = project(1, (double)deep / FINE_STEPS, 0);
        for (int i = 0; i < FINE_STEPS; i++)
            add_obstacle(cloud, (Spot){edge.x + (1 - edge.x) * i / FINE_STEPS, edge.y});
    }
}

// An item with the label of an axis is in that axis' layer plus 1; of several, the last counts.
static void add_items(Figure *figure, Cloud *cloud, const Profiles *profiles, const Choice *rows,
                      const Choice *columns, const Axis *axes)
{
    bool is_used[AXES + 1] = {0};
    for (size_t i = 0; i < rows->count; i++) {
        double at[AXES];
        for (int axis = 0; axis < AXES; axis++) {
            uint32_t column = columns->ids[axis];
            at[axis] = range_position(axes[axis].range,
                                      matrix_row(&profiles->matrix, rows->ids[i])[column]);
            if (is_labelled(profiles, rows->ids[i], column))
                cloud->layer[i] = (uint8_t)(axis + 1);
        }
        is_used[cloud->layer[i]] = true;
        cloud->spots[i] = project(at[0], at[1], at[2]);
        if (!isnan(at[0] + at[1] + at[2]))
            add_stem(figure, cloud, project(at[0], at[1], 0), cloud->spots[i]);
    }
    for (int axis = 0; axis < AXES; axis++) {
        uint32_t column = columns->ids[axis];
        cloud->markers[axis + 1] = category_marker(column_rank(profiles, column));
        if (is_used[axis + 1])
            add_key(figure, cloud->markers[axis + 1],
                    name_of(figure, profiles->matrix.column_names, column));
    }
    cloud->markers[0] = (Marker){DARK_GREY, SHAPE_CIRCLE, 'X'};
    if (is_used[0] && profiles->labels.items)
        add_key(figure, cloud->markers[0], "none of the three");
}

static void add_titles(Figure *figure, const Profiles *profiles, const Choice *columns)
{
    const char *names[AXES], *labels[AXES];
    for (int axis = 0; axis < AXES; axis++) {
        names[axis] = name_of(figure, profiles->matrix.column_names, columns->ids[axis]);
        labels[axis] =
            figure_string(figure, "%s to %s", capitalised(figure, profiles->quantity), names[axis]);
    }
    figure->title = figure_string(figure, "%s, %s and %s", names[0], names[1], names[2]);
    figure->x_label = labels[0];
    figure->y_label = labels[2];
    // The second label stands in the free corner, beside the ticks of its axis.
    Spot corner = project(1, 0.3, 0);
    double offset = figure->right + CELL_WIDTH;
    ADD_ROW(figure_block(figure, "depth_label"), labels[1], corner.x + offset / figure->width,
            corner.y - 0.02);
    figure->right = fmax(figure->right, offset + text_width(figure, labels[1], BODY_FONT) -
                                            (1 - corner.x) * figure->width);
}

void prepare_scatter3d(Figure *figure, const Request *request)
{
    allow_at_most(request->items, MOST_ITEMS, "item");
    Profiles profiles = read_profiles(request);
    const Matrix *matrix = &profiles.matrix;
    if (matrix->columns < AXES)
        fail_at(source_name(request->input), 0, "scatter3d needs three columns of numbers");
    Choice columns = choose(matrix->column_names, request->categories, AXES, "category");
    if (columns.count != AXES)
        fail_usage("scatter3d needs three different categories; give --category three times");
    Choice rows = choose(matrix->row_names, request->items, MOST_ITEMS, "item");
    if (request->items.count == 0 && matrix->rows > 12) {
        rows = choose_highest(matrix, &columns);
        add_caption(figure, "Shown: the two highest items of each category.");
    }
    add_caption(figure, "Each stem stands on the floor, under its item.");

    Axis axes[AXES];
    figure_block(figure, "grid");
    figure_block(figure, "stems");
    for (int axis = 0; axis < AXES; axis++) {
        axes[axis] = axis_around(matrix, &rows, columns.ids[axis]);
        add_axis(figure, axis, axes[axis].range, axes[axis].step);
    }
    figure->width = fitted_width(figure, 600);
    figure->height = fitted_height(figure, figure->width * 0.8);
    figure->below = LINE_HEIGHT + 10;
    add_titles(figure, &profiles, &columns);

    Names *names = names_new();
    uint32_t named[MOST_ITEMS];
    for (size_t i = 0; i < rows.count; i++)
        named[i] = names_add(names, names_get(matrix->row_names, rows.ids[i]));
    Cloud cloud = cloud_new(names);
    cloud.named = named;
    cloud.named_count = rows.count;
    add_items(figure, &cloud, &profiles, &rows, &columns, axes);
    reserve_corner(&cloud);
    Range x, y;
    cloud_extent(&cloud, request->input, &x, &y);
    add_cloud(figure, &cloud);
    cloud_free(&cloud);
    names_free(names);
    matrix_free(&profiles.matrix);
}
