// Three axes in an oblique view: the first runs right, the second recedes, the third rises.
// Projecting here and not in gnuplot lets names be placed so that they do not overlap.
#include "plot/cloud.h"
#include "plot/kinds.h"
#include "plot/lettering.h"
#include "plot/profiles.h"
#include "tsv/source.h"

enum { AXES = 3, MOST_UNCHOSEN = 12 };

// How far the depth of the box carries, as parts of the frame.
static const Point depth = {0.32, 0.28};

// From the unit cube to the frame, whose axes run from 0 to 1.
static Point project(double across, double deep, double up)
{
    return (Point){across * (1 - depth.x) + deep * depth.x, up * (1 - depth.y) + deep * depth.y};
}

static Range range_around(const Matrix *matrix, const Choice *rows, size_t column)
{
    Range range = EMPTY_RANGE;
    for (size_t i = 0; i < rows->count; i++)
        range_include(&range, matrix_row(matrix, rows->ids[i])[column]);
    return range_padded(range, 0.08);
}

// An item is marked by the axis whose label it has; of several, by the last.
static void add_items(Figure *figure, Cloud *cloud, const Profiles *profiles, const Choice *rows,
                      const Choice *columns, const Range *ranges)
{
    double ranks[AXES + 1] = {[AXES] = OTHER_RANK};
    for (int axis = 0; axis < AXES; axis++)
        ranks[axis] = fmin(column_rank(profiles, columns->ids[axis]), COLOURED_RANKS - axis);
    bool is_used[AXES + 1] = {0};
    for (size_t i = 0; i < rows->count; i++) {
        double at[AXES];
        int marked = AXES;
        for (int axis = 0; axis < AXES; axis++) {
            uint32_t column = columns->ids[axis];
            at[axis] =
                range_position(ranges[axis], matrix_row(&profiles->matrix, rows->ids[i])[column]);
            marked = is_labelled(profiles, rows->ids[i], column) ? axis : marked;
        }
        is_used[marked] = true;
        cloud->ranks[i] = (int8_t)ranks[marked];
        cloud->points[i] = project(at[0], at[1], at[2]);
        choice_add(&cloud->named, (uint32_t)i);
        if (isnan(at[0] + at[1] + at[2]))
            continue;
        Point foot = project(at[0], at[1], 0);
        ADD_ROW(figure, BAR, "", NAN, foot.x, foot.y, cloud->points[i].x, cloud->points[i].y);
        add_obstacle(cloud, foot, cloud->points[i]);
    }
    for (int axis = 0; axis <= AXES && profiles->labels.items; axis++)
        if (is_used[axis])
            ADD_ROW(figure, KEY,
                    axis < AXES ? name_of(figure, profiles->matrix.column_names, columns->ids[axis])
                                : "none of the three",
                    ranks[axis]);
}

static void add_titles(Figure *figure, const Profiles *profiles, const uint32_t *columns)
{
    const Names *names = profiles->matrix.column_names;
    figure->own.title =
        format_string("%s, %s and %s", name_of(figure, names, columns[0]),
                      name_of(figure, names, columns[1]), name_of(figure, names, columns[2]));
    figure->own.x_label = column_label(figure, profiles, columns[0]);
    add_setting(figure, "depth_label", column_label(figure, profiles, columns[1]));
    figure->own.y_label = column_label(figure, profiles, columns[2]);
}

void prepare_scatter3d(Figure *figure, const Request *request)
{
    figure->columns = CLOUD_COLUMNS;
    Profiles profiles = read_profiles(request);
    const Matrix *matrix = &profiles.matrix;
    if (matrix->columns < AXES)
        fail_at(source_name(request->input), 0, "scatter3d needs three columns of numbers");
    Choice columns = choose(matrix->column_names, request->categories, AXES, "category");
    if (columns.count != AXES)
        fail_usage("scatter3d needs three different categories; give --category three times");
    Choice rows = choose_items(matrix->row_names, profiles.titles, request->items, MOST_UNCHOSEN);
    if (request->items.count == 0 && matrix->rows > MOST_UNCHOSEN) {
        rows = choose_striking(matrix, &columns, NAN, 2 * (size_t)AXES);
        add_caption(figure, "Shown: the two highest [items] of each [category].");
    }
    add_titles(figure, &profiles, columns.ids);

    static const char *const range_names[AXES] = {"width_range", "depth_range", "height_range"};
    Range ranges[AXES];
    for (int axis = 0; axis < AXES; axis++) {
        ranges[axis] = range_around(matrix, &rows, columns.ids[axis]);
        add_range_setting(figure, range_names[axis], ranges[axis]);
    }
    add_number_setting(figure, "depth_x", depth.x);
    add_number_setting(figure, "depth_y", depth.y);

    Names *names = names_new();
    for (size_t i = 0; i < rows.count; i++)
        names_add(names, names_get(profiles.titles, rows.ids[i]));
    Cloud cloud = cloud_new(names);
    add_items(figure, &cloud, &profiles, &rows, &columns, ranges);
    // The corner below the receding axis holds its numbers and label.
    for (int deep = 0; deep < OBSTACLE_POINTS; deep++) {
        Point edge = project(1, (double)deep / OBSTACLE_POINTS, 0);
        add_obstacle(&cloud, edge, (Point){1, edge.y});
    }
    measure_cloud(&cloud, request->input);
    cloud.x = cloud.y = (Range){0, 1};
    cloud.frame = frame_within(figure, (Point){46, 37});
    cloud.frame.x -= figure->canvas.width > 0 ? 3 * EM : 0; // the depth has numbers too
    add_cloud(figure, &cloud);
}
