#include "plot/placement.h"

#include "base/memory.h"

enum { DIRECTIONS = 32, GRID = 4, ANCHOR_RADIUS = 8, CLEARANCE = 3, PASSES = 3 };

// Costs, in pixels of leader line.
#define COST_PER_COVERED_CELL 16.0
#define COST_OF_CROSSED_LEADER 150.0
#define COST_OF_CROSSED_NAME 500.0

static const double distances[] = {12, 18, 26, 36, 50, 68, 90, 115, 145, 180, 220, 270};

typedef struct {
    const Callout *callouts;
    size_t count;
    Point frame, directions[DIRECTIONS];
    // How many cells of a grid hold points, summed from the origin, so that a box takes four
    // look-ups.
    size_t columns, rows;
    int *sums;
} Labelling;

static size_t cell_of(double position, size_t cells)
{
    return position <= 0 ? 0 : MIN((size_t)(position / GRID), cells - 2);
}

static int *summed_area(const Point *points, size_t count, size_t columns, size_t rows)
{
    int *sums = allocate(columns * rows, sizeof *sums);
    for (size_t i = 0; i < count; i++)
        sums[(cell_of(points[i].y, rows) + 1) * columns + cell_of(points[i].x, columns) + 1] = 1;
    for (size_t row = 1; row < rows; row++)
        for (size_t at = row * columns + 1; at < (row + 1) * columns; at++)
            sums[at] += sums[at - 1] + sums[at - columns] - sums[at - columns - 1];
    return sums;
}

static int covered_cells(const Labelling *grid, Box box)
{
    size_t columns = grid->columns;
    size_t left = cell_of(box.left, columns), right = cell_of(box.right, columns) + 1;
    const int *below = grid->sums + cell_of(box.bottom, grid->rows) * columns;
    const int *above = grid->sums + (cell_of(box.top, grid->rows) + 1) * columns;
    return above[right] - above[left] - below[right] + below[left];
}

static Box box_around(Point centre, double half_width, double half_height)
{
    return (Box){centre.x - half_width, centre.y - half_height, centre.x + half_width,
                 centre.y + half_height};
}

static inline bool overlap(Box a, Box b)
{
    return a.left < b.right && b.left < a.right && a.bottom < b.top && b.bottom < a.top;
}

static double clamp(double value, double low, double high)
{
    return value < low ? low : value > high ? high : value;
}

// Positive if c lies to the left of the line from a to b.
static double side(Point a, Point b, Point c)
{
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

static bool segments_cross(Point a, Point b, Point c, Point d)
{
    return side(a, b, c) * side(a, b, d) < 0 && side(c, d, a) * side(c, d, b) < 0;
}

static bool crosses_box(Point a, Point b, Box box)
{
    return segments_cross(a, b, (Point){box.left, box.bottom}, (Point){box.right, box.top}) ||
           segments_cross(a, b, (Point){box.left, box.top}, (Point){box.right, box.bottom});
}

// What it costs that one callout gets in the way of another; infinite if it hides any of it.
static double conflict(const Callout *one, const Callout *other, bool is_itself)
{
    if (!overlap(one->hull, other->hull))
        return 0;
    if (overlap(one->name, box_around(other->anchor, ANCHOR_RADIUS, ANCHOR_RADIUS)))
        return INFINITY;
    if (!other->placed || is_itself)
        return 0;
    if (overlap(one->name, other->name))
        return INFINITY;
    return COST_OF_CROSSED_LEADER *
               segments_cross(one->anchor, one->end, other->anchor, other->end) +
           COST_OF_CROSSED_NAME * (crosses_box(one->anchor, one->end, other->name) +
                                   crosses_box(other->anchor, other->end, one->name));
}

// The callout with its name in this direction, pushed back inside the frame.
static Callout moved(Callout callout, Point direction, double distance, Point frame)
{
    double half_width = callout.width / 2 + 2, half_height = callout.height / 2;
    double x =
        callout.anchor.x + direction.x * distance + clamp(2 * direction.x, -1, 1) * half_width;
    double y =
        callout.anchor.y + direction.y * distance + clamp(2 * direction.y, -1, 1) * half_height;
    callout.centre = (Point){clamp(x, half_width + 2, frame.x - half_width - 2),
                             clamp(y, half_height + 2, frame.y - half_height - 2)};
    Box name = callout.name =
        box_around(callout.centre, callout.width / 2 + CLEARANCE, half_height);
    Box mark = box_around(callout.anchor, ANCHOR_RADIUS, ANCHOR_RADIUS);
    callout.hull = (Box){MIN(name.left, mark.left), MIN(name.bottom, mark.bottom),
                         MAX(name.right, mark.right), MAX(name.top, mark.top)};
    callout.end = (Point){clamp(callout.anchor.x, name.left, name.right),
                          clamp(callout.anchor.y, name.bottom, name.top)};
    callout.placed = true;
    return callout;
}

// Moves a name to its cheapest place, given where the others are.
static void place(const Labelling *labelling, Callout *callout)
{
    const Callout *first = labelling->callouts, *end = first + labelling->count;
    double least = callout->width + 8 <= labelling->frame.x ? INFINITY : 0;
    for (size_t ring = 0; ring < LENGTH(distances) && distances[ring] < least; ring++) {
        for (int turn = 0; turn < DIRECTIONS; turn++) {
            Callout trial =
                moved(*callout, labelling->directions[turn], distances[ring], labelling->frame);
            double cost = hypot(trial.anchor.x - trial.end.x, trial.anchor.y - trial.end.y) +
                          COST_PER_COVERED_CELL * covered_cells(labelling, trial.name);
            for (const Callout *other = first; other < end && cost < least; other++)
                cost += conflict(&trial, other, other == callout);
            if (cost < least) {
                least = cost;
                *callout = trial;
            }
        }
    }
}

void place_callouts(Callout *callouts, size_t count, const Point *points, size_t point_count,
                    Point frame)
{
    size_t columns = (size_t)(frame.x / GRID) + 2, rows = (size_t)(frame.y / GRID) + 2;
    Labelling labelling = {callouts, count, frame, .columns = columns, .rows = rows};
    labelling.sums = summed_area(points, point_count, columns, rows);
    for (size_t i = 0; i < count; i++)
        callouts[i].hull = box_around(callouts[i].anchor, ANCHOR_RADIUS, ANCHOR_RADIUS);
    for (int i = 0; i < DIRECTIONS; i++)
        labelling.directions[i] =
            (Point){cos(2 * M_PI * i / DIRECTIONS), sin(2 * M_PI * i / DIRECTIONS)};
    for (size_t i = 0; i < PASSES * count; i++)
        place(&labelling, &callouts[i % count]);
}
