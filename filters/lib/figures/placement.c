#include "figures/placement.h"

#include "base/memory.h"
#include "base/random.h"

#include <math.h>
#include <stdlib.h>

enum { DIRECTIONS = 32, GRID = 4, ANCHOR_RADIUS = 8, CLEARANCE = 1 };

enum { ATTEMPTS = 360, GROUP = 5, NEIGHBOURHOOD = 150 };

// Costs, in pixels of leader line.
#define COST_PER_COVERED_CELL 16.0
#define COST_OF_CROSSED_LEADER 150.0
#define COST_OF_CROSSED_NAME 500.0
#define COST_OF_NO_PLACE 1e5
#define GOOD_ENOUGH 50.0

static const double distances[] = {12, 18, 26, 36, 50, 68, 90, 115, 145, 180, 220, 270};

typedef struct {
    double left, bottom, right, top;
} Box;

// How many cells of a grid hold points, summed from the origin, so that a box takes four look-ups.
typedef struct {
    size_t columns, rows;
    int *sums;
} Crowding;

static size_t cell_of(double position, size_t cells)
{
    return position <= 0 ? 0 : MIN((size_t)(position / GRID), cells - 2);
}

static Crowding measure_crowding(const Spot *points, size_t count, Spot frame)
{
    size_t columns = (size_t)(frame.x / GRID) + 2, rows = (size_t)(frame.y / GRID) + 2;
    int *sums = allocate(columns * rows, sizeof *sums);
    for (size_t i = 0; i < count; i++)
        sums[(cell_of(points[i].y, rows) + 1) * columns + cell_of(points[i].x, columns) + 1] = 1;
    for (size_t row = 1; row < rows; row++)
        for (size_t at = row * columns + 1; at < (row + 1) * columns; at++)
            sums[at] += sums[at - 1] + sums[at - columns] - sums[at - columns - 1];
    return (Crowding){columns, rows, sums};
}

static int covered_cells(const Crowding *crowding, Box box)
{
    size_t columns = crowding->columns;
    size_t left = cell_of(box.left, columns), right = cell_of(box.right, columns) + 1;
    const int *below = crowding->sums + cell_of(box.bottom, crowding->rows) * columns;
    const int *above = crowding->sums + (cell_of(box.top, crowding->rows) + 1) * columns;
    return above[right] - above[left] - below[right] + below[left];
}

static Box box_around(Spot centre, double half_width, double half_height)
{
    return (Box){centre.x - half_width, centre.y - half_height, centre.x + half_width,
                 centre.y + half_height};
}

static Box name_box(const Callout *callout)
{
    return box_around(callout->centre, callout->width / 2 + CLEARANCE, callout->height / 2);
}

static bool overlap(Box a, Box b)
{
    return a.left < b.right && b.left < a.right && a.bottom < b.top && b.bottom < a.top;
}

static double clamp(double value, double low, double high)
{
    return value < low ? low : value > high ? high : value;
}

Spot leader_end(const Callout *callout)
{
    Box box = name_box(callout);
    return (Spot){clamp(callout->anchor.x, box.left, box.right),
                  clamp(callout->anchor.y, box.bottom, box.top)};
}

// Positive if c lies to the left of the line from a to b.
static double side(Spot a, Spot b, Spot c)
{
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

static bool segments_cross(Spot a, Spot b, Spot c, Spot d)
{
    return side(a, b, c) * side(a, b, d) < 0 && side(c, d, a) * side(c, d, b) < 0;
}

static bool crosses_box(Spot a, Spot b, Box box)
{
    return segments_cross(a, b, (Spot){box.left, box.bottom}, (Spot){box.right, box.top}) ||
           segments_cross(a, b, (Spot){box.left, box.top}, (Spot){box.right, box.bottom});
}

// What it costs that this callout gets in the way of another; infinite if it hides any of it.
static double conflict(const Callout *callout, const Callout *other)
{
    Box box = name_box(callout);
    if (overlap(box, box_around(other->anchor, ANCHOR_RADIUS, ANCHOR_RADIUS)))
        return INFINITY;
    if (!other->placed)
        return 0;
    Box other_box = name_box(other);
    if (overlap(box, other_box))
        return INFINITY;
    Spot end = leader_end(callout), other_end = leader_end(other);
    return COST_OF_CROSSED_LEADER * segments_cross(callout->anchor, end, other->anchor, other_end) +
           COST_OF_CROSSED_NAME * (crosses_box(callout->anchor, end, other_box) +
                                   crosses_box(other->anchor, other_end, box));
}

typedef struct {
    Callout *callouts;
    size_t count;
    Spot frame;
    Crowding crowding;
    Spot directions[DIRECTIONS];
} Scene;

// The callout with its name in this direction, pushed back inside the frame.
static Callout moved(Callout callout, Spot direction, double distance, Spot frame)
{
    double half_width = callout.width / 2 + 2, half_height = callout.height / 2;
    double x =
        callout.anchor.x + direction.x * distance + clamp(2 * direction.x, -1, 1) * half_width;
    double y =
        callout.anchor.y + direction.y * distance + clamp(2 * direction.y, -1, 1) * half_height;
    callout.centre = (Spot){clamp(x, half_width + 2, frame.x - half_width - 2),
                            clamp(y, half_height + 2, frame.y - half_height - 2)};
    callout.placed = true;
    return callout;
}

static double distance_between(Spot a, Spot b)
{
    return sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
}

// Of a callout that is not among those placed. It stops adding up at the limit.
static double cost_of(const Scene *scene, const Callout *callout, double limit)
{
    double cost = distance_between(callout->anchor, leader_end(callout)) +
                  COST_PER_COVERED_CELL * covered_cells(&scene->crowding, name_box(callout));
    for (size_t other = 0; other < scene->count && cost < limit; other++)
        cost += conflict(callout, &scene->callouts[other]);
    return cost;
}

// Takes a name off the scene, and returns what it cost there.
static double lift(Scene *scene, size_t which)
{
    Callout lifted = scene->callouts[which];
    scene->callouts[which].placed = false;
    return lifted.placed ? cost_of(scene, &lifted, INFINITY) : COST_OF_NO_PLACE;
}

// Puts a lifted name in the cheapest place, and returns its cost.
static double put(Scene *scene, size_t which)
{
    Callout best = scene->callouts[which];
    double least = COST_OF_NO_PLACE;
    bool fits = best.width + 8 <= scene->frame.x;
    for (size_t ring = 0; fits && ring < LENGTH(distances) && distances[ring] < least; ring++) {
        for (int direction = 0; direction < DIRECTIONS; direction++) {
            Callout trial =
                moved(best, scene->directions[direction], distances[ring], scene->frame);
            double cost = cost_of(scene, &trial, least);
            if (cost < least) {
                least = cost;
                best = trial;
            }
        }
    }
    scene->callouts[which] = best;
    return least;
}

// A badly placed name may be hemmed in by others, so it gets the first choice among a few of its
// neighbours. The change is kept if they gain as a group.
static void rearrange(Scene *scene, size_t which, Random *random)
{
    size_t group[GROUP] = {which}, size = 1;
    Callout before[GROUP] = {scene->callouts[which]};
    double gain = lift(scene, which);
    for (int draw = 0; gain > GOOD_ENOUGH && draw < 6 * GROUP && size < GROUP; draw++) {
        size_t other = random_below(random, scene->count);
        Callout callout = scene->callouts[other];
        if (callout.placed && distance_between(callout.centre, before[0].anchor) < NEIGHBOURHOOD) {
            group[size] = other;
            before[size++] = callout;
            gain += lift(scene, other);
        }
    }
    for (size_t i = 0; i < size && gain > 0; i++)
        gain -= put(scene, group[i]);
    for (size_t i = 0; i < size && gain <= 0; i++)
        scene->callouts[group[i]] = before[i];
}

void place_callouts(Callout *callouts, size_t count, const Spot *points, size_t point_count,
                    Spot frame)
{
    Scene scene = {callouts, count, frame, measure_crowding(points, point_count, frame), {{0, 0}}};
    for (int i = 0; i < DIRECTIONS; i++)
        scene.directions[i] =
            (Spot){cos(2 * M_PI * i / DIRECTIONS), sin(2 * M_PI * i / DIRECTIONS)};
    for (size_t i = 0; i < count; i++)
        put(&scene, i);
    Random random = random_stream(0, 0);
    for (size_t attempt = 0; attempt < MIN(ATTEMPTS, count * count); attempt++)
        rearrange(&scene, attempt % count, &random);
    free(scene.crowding.sums);
}
