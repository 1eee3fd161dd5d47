#include "geometry/umap.h"

#include "algebra/minimise.h"
#include "base/memory.h"
#include "base/random.h"
#include "base/sort.h"
#include "geometry/classical.h"
#include "geometry/layout.h"
#include "geometry/neighbours.h"
#include "geometry/rows.h"
#include "geometry/spectral.h"

#include <math.h>
#include <stdlib.h>

enum { CURVE_SAMPLES = 300 };

// Of more points than this, only the best-connected are laid out in full.
enum { MOST_LANDMARKS = 20000, SETTLING_EPOCHS = 30 };

// The squared error of the curve with a = exp(x[0]) and b = x[1], against one that is 1 up to the
// least distance and decays exponentially from there.
static double curve_error(void *context, const double *x, double *gradient)
{
    double min_dist = *(const double *)context, error = 0;
    gradient[0] = gradient[1] = 0;
    for (size_t i = 1; i < CURVE_SAMPLES; i++) {
        double distance = 3.0 * (double)i / (CURVE_SAMPLES - 1), slope = 2 * log(distance);
        double value = 1 / (1 + exp(x[0] + x[1] * slope));
        double gap = value - fmin(1, exp(min_dist - distance));
        error += gap * gap;
        gradient[0] -= 2 * gap * value * (1 - value);
        gradient[1] -= 2 * gap * value * (1 - value) * slope;
    }
    return error;
}

static Curve fit_curve(double min_dist)
{
    double x[] = {0, 1}, step_sizes[] = {0.03, 0.03};
    minimise(&(Minimisation){curve_error, &min_dist, 2, step_sizes, 1e-9, 100}, x);
    return (Curve){exp(x[0]), x[1]};
}

// Stretches each axis to a width of 10, and parts points that coincide.
static void stretch(Matrix *map, uint64_t seed)
{
    Random random = random_stream(seed, 1);
    for (size_t axis = 0; axis < map->columns; axis++) {
        double low = INFINITY, high = -INFINITY;
        for (size_t row = 0; row < map->rows; row++) {
            low = fmin(low, matrix_row(map, row)[axis]);
            high = fmax(high, matrix_row(map, row)[axis]);
        }
        for (size_t row = 0; row < map->rows; row++) {
            double *value = matrix_row(map, row) + axis;
            *value = (high > low ? 10 * (*value - low) / (high - low) : 0) +
                     1e-4 * random_uniform(&random);
        }
    }
}

// The points only serve as a first guess.
static Matrix lay_out(const FuzzyGraph *graph, const Matrix *points, Annealing annealing)
{
    Matrix map = spectral_map(graph, points, annealing.seed);
    stretch(&map, annealing.seed);
    optimise_layout(graph, annealing, &map);
    return map;
}

static Matrix map_points(const Matrix *points, UmapSettings settings)
{
    if (points->rows == 1)
        return matrix_new(1, 2);
    NeighbourLists lists = {points->rows, .each = MIN(settings.neighbours, points->rows) - 1};
    lists.neighbours = nearest_to_all(&(Space){points, .wanted = lists.each}, NULL);
    FuzzyGraph graph = fuzzy_graph(&lists);
    free(lists.neighbours);
    // Repulsion starts at the usual five samples a link, at which a map unfolds without tearing,
    // and ends at twice that, which pushes out the false neighbours that are left.
    Annealing annealing = {fit_curve(settings.min_dist), .epochs = 500,        .rate = 0.7F,
                           .first_repulsion = 5,         .last_repulsion = 10, .backlink_share = 1,
                           .seed = settings.seed};
    Matrix map = lay_out(&graph, points, annealing);
    fuzzy_graph_free(&graph);
    orient_map(&map, NULL);
    return map;
}

Matrix umap(const Matrix *matrix, UmapSettings settings)
{
    DistinctRows distinct = distinct_rows(matrix);
    centre_and_scale(&distinct.points, NULL);
    Matrix points = map_points(&distinct.points, settings);
    Matrix map = pick_rows(&points, distinct.point_of, matrix->rows);
    matrix_free(&points);
    distinct_rows_free(&distinct);
    return map;
}

// Points at random in the square of this width around the origin.
static Matrix random_points(size_t count, double width, Random *random)
{
    Matrix points = matrix_new(count, 2);
    for (size_t i = 0; i < 2 * count; i++)
        points.values[i] = width * (random_uniform(random) - 0.5);
    return points;
}

static Matrix map_graph(const FuzzyGraph *graph, Annealing annealing, Random *random)
{
    Matrix points = random_points(graph->size, 1, random);
    Matrix map = lay_out(graph, &points, annealing);
    matrix_free(&points);
    return map;
}

// Goes outwards from the points in the queue, and puts each that it reaches beside the placed one
// to which it has the strongest link. A mean of several could lie in the void between clusters.
static void spread_from(const FuzzyGraph *graph, uint32_t *queue, size_t count, bool *is_placed,
                        Matrix *map, Random *random)
{
    for (size_t next = 0; next < count; next++) {
        for (size_t i = graph->start[queue[next]]; i < graph->start[queue[next] + 1]; i++) {
            uint32_t point = graph->links[i].other;
            if (is_placed[point])
                continue;
            Link strongest = {.other = queue[next]};
            for (size_t k = graph->start[point]; k < graph->start[point + 1]; k++)
                if (is_placed[graph->links[k].other] &&
                    graph->links[k].strength > strongest.strength)
                    strongest = graph->links[k];
            for (size_t axis = 0; axis < 2; axis++)
                matrix_row(map, point)[axis] =
                    matrix_row(map, strongest.other)[axis] + 0.2 * (random_uniform(random) - 0.5);
            is_placed[point] = true;
            queue[count++] = point;
        }
    }
}

// The landmarks are the points that most others count among their neighbours. The rest start
// beside them, and then all settle for a few epochs.
static Matrix map_by_landmarks(const FuzzyGraph *graph, Annealing annealing, Random *random)
{
    double *degrees = fuzzy_degrees(graph);
    uint32_t *queue = sorted_order(degrees, graph->size, 1);
    memmove(queue, queue + graph->size - MOST_LANDMARKS, MOST_LANDMARKS * sizeof *queue);
    FuzzyGraph landmarks = fuzzy_subgraph(graph, queue, MOST_LANDMARKS);
    Matrix places = map_graph(&landmarks, annealing, random);
    centre_rows(&places, NULL);

    // A part of the graph that has no landmark starts anywhere.
    Matrix map = random_points(graph->size, 20, random);
    bool *is_placed = allocate(graph->size, sizeof *is_placed);
    for (size_t i = 0; i < MOST_LANDMARKS; i++) {
        memcpy(matrix_row(&map, queue[i]), matrix_row(&places, i), 2 * sizeof(double));
        is_placed[queue[i]] = true;
    }
    spread_from(graph, queue, MOST_LANDMARKS, is_placed, &map, random);
    for (uint32_t point = 0; point < graph->size; point++) {
        if (is_placed[point])
            continue;
        is_placed[point] = true;
        queue[0] = point;
        spread_from(graph, queue, 1, is_placed, &map, random);
    }

    annealing.epochs = SETTLING_EPOCHS;
    annealing.first_repulsion = annealing.last_repulsion;
    optimise_layout(graph, annealing, &map);
    matrix_free(&places);
    fuzzy_graph_free(&landmarks);
    free(is_placed);
    free(queue);
    free(degrees);
    return map;
}

// The mean distance to a point's first few neighbours, or NAN if it has none.
static double local_scale(const NeighbourLists *lists, size_t point)
{
    enum { FIRST_FEW = 5 };
    const Neighbour *list = lists->neighbours + point * lists->each;
    double sum = 0;
    size_t count = 0;
    for (; count < MIN(FIRST_FEW, lists->each) && !is_vacancy(list[count]); count++)
        sum += list[count].distance;
    return count ? sum / (double)count : NAN;
}

// A few hubs are among the neighbours of most items, but on a map they can stand beside only a few.
// A hub's own neighbours are much nearer to it than theirs are to those items, so adding the gap
// between the two local scales to each distance brings an item's peers to the front.
static NeighbourLists peers_of(const NeighbourLists *lists, size_t wanted)
{
    double *scales = allocate(lists->size, sizeof *scales);
    for (size_t point = 0; point < lists->size; point++)
        scales[point] = local_scale(lists, point);
    NeighbourLists peers = neighbour_lists_new(lists->size, MIN(wanted, lists->each));
#pragma omp parallel for if (lists->size * lists->each > 100000)
    for (uint32_t point = 0; point < lists->size; point++) {
        const Neighbour *list = lists->neighbours + point * lists->each;
        for (size_t k = 0; k < lists->each && !is_vacancy(list[k]); k++) {
            double gap = fabs(scales[point] - scales[list[k].row]);
            neighbour_lists_add(&peers, point, list[k].row,
                                list[k].distance + (isnan(gap) ? 0 : gap));
        }
    }
    neighbour_lists_sort(&peers);
    free(scales);
    return peers;
}

Matrix umap_of_neighbours(const NeighbourLists *lists, UmapSettings settings)
{
    if (lists->size == 1)
        return matrix_new(1, 2);
    NeighbourLists peers = peers_of(lists, settings.neighbours - 1);
    FuzzyGraph graph = fuzzy_graph(&peers);
    free(peers.neighbours);
    Random random = random_stream(settings.seed, 2);
    // The many rare items that list a well-known one must not drag it from its own neighbours.
    Annealing annealing = {
        fit_curve(settings.min_dist), .epochs = 300,        .rate = 0.35F,
        .first_repulsion = 5,         .last_repulsion = 15, .backlink_share = 0.1F,
        .seed = settings.seed};
    Matrix map = graph.size > MOST_LANDMARKS ? map_by_landmarks(&graph, annealing, &random)
                                             : map_graph(&graph, annealing, &random);
    fuzzy_graph_free(&graph);
    orient_map(&map, NULL);
    return map;
}
