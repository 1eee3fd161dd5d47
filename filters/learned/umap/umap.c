#include "learned/umap/umap.h"

#include "algebra/minimise.h"
#include "algebra/statistics.h"
#include "base/memory.h"
#include "base/random.h"
#include "base/sort.h"
#include "learned/umap/layout.h"
#include "mds/classical.h"
#include "mds/rows.h"
#include "nearest/neighbours.h"

#include <math.h>
#include <stdlib.h>

enum { CURVE_SAMPLES = 300 };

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

// The curve that lets close neighbours lie this far apart.
static Curve fit_curve(double min_dist)
{
    double x[] = {0, 1}, step_sizes[] = {0.03, 0.03};
    minimise(&(Minimisation){curve_error, &min_dist, 2, step_sizes, 1e-9, 100}, x);
    return (Curve){exp(x[0]), x[1]};
}

// Moves each point at random within a square of this width.
static void scatter(Matrix *map, double width, Random *random)
{
    for (size_t i = 0; i < 2 * map->rows; i++)
        map->values[i] += width * (random_uniform(random) - 0.5);
}

// Turns a rough guess with two columns into the map.
static void lay_out(const FuzzyGraph *graph, Annealing annealing, Matrix *map)
{
    Random random = random_stream(annealing.seed, 1);
    centre_rows(map, NULL);
    double spread = sqrt(squared_length(map->values, 2 * map->rows) / (double)(2 * map->rows));
    // About as wide as the map will be, with outliers drawn in. From a crowded start the first
    // pushes would throw clusters anywhere, and from a wide one they would never come together.
    double reach = 1.7 * pow((double)map->rows, 0.25);
    for (size_t i = 0; i < 2 * map->rows; i++)
        map->values[i] = reach * tanh(0.6 * map->values[i] / MAX(spread, 1e-300));
    scatter(map, 1e-3, &random); // parts points that coincide
    optimise_layout(graph, annealing, map);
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
    Matrix map = classical_map(points, NULL, 2);
    lay_out(&graph, annealing, &map);
    fuzzy_graph_free(&graph);
    orient_map(&map, NULL);
    return map;
}

Matrix umap(const Matrix *matrix, UmapSettings settings)
{
    DistinctRows distinct = distinct_rows(matrix);
    centre_and_scale(&distinct.points, NULL);
    Matrix points = map_points(&distinct.points, settings);
    return pick_rows(&points, distinct.point_of, matrix->rows);
}

// Of more points than this, only those that most others list are laid out in full.
enum { MOST_LANDMARKS = 20000 };
enum { FIRST_FEW = 5, SMOOTHING_STEPS = 150 };

// How far any other point is put from its anchor: about the usual distance between neighbours.
static const double SCATTER = 0.15;

typedef struct {
    const NeighbourLists *lists;
    size_t count;
    uint32_t *order;    // of all points; the landmarks are the first
    uint32_t *place_of; // each point's index in that order
} Landmarks;

// The mean distance to a point's first `most` neighbours, or NAN if it has none.
static double mean_distance(const NeighbourLists *lists, size_t point, size_t most)
{
    const Neighbour *list = lists->neighbours + point * lists->each;
    double sum = 0;
    size_t count = 0;
    for (; count < MIN(most, lists->each) && !is_vacancy(list[count]); count++)
        sum += list[count].distance;
    return count ? sum / (double)count : NAN;
}

// A new array of all points, those first that most others list.
static uint32_t *most_listed(const NeighbourLists *lists)
{
    double *counts = allocate(lists->size, sizeof *counts);
    for (size_t i = 0; i < lists->size * lists->each; i++)
        if (!is_vacancy(lists->neighbours[i]))
            counts[lists->neighbours[i].row]++;
    // Between equals their own neighbours decide, and not their names.
    for (size_t point = 0; point < lists->size; point++)
        counts[point] += 1 / (2 + fmax(mean_distance(lists, point, lists->each), 0));
    uint32_t *order = descending_order(counts, lists->size, 1);
    free(counts);
    return order;
}

// The graph of the landmarks, which are the first of `order`, numbered by their place in it. With
// scales, the gap between those of its ends is added to the length of each link.
static FuzzyGraph landmark_graph(const Landmarks *landmarks, size_t wanted, const double *scales)
{
    const NeighbourLists *lists = landmarks->lists;
    NeighbourLists kept = neighbour_lists_new(landmarks->count, MIN(wanted, lists->each));
    for (uint32_t place = 0; place < landmarks->count; place++) {
        uint32_t point = landmarks->order[place];
        const Neighbour *list = lists->neighbours + point * lists->each;
        for (size_t k = 0; k < lists->each && !is_vacancy(list[k]); k++) {
            double gap = scales ? fabs(scales[point] - scales[list[k].row]) : 0;
            if (landmarks->place_of[list[k].row] < landmarks->count)
                neighbour_lists_add(&kept, place, landmarks->place_of[list[k].row],
                                    list[k].distance + (isnan(gap) ? 0 : gap));
        }
    }
    neighbour_lists_sort(&kept);
    FuzzyGraph graph = fuzzy_graph(&kept);
    free(kept.neighbours);
    return graph;
}

// Centres both axes, takes the first out of the second, and gives each a variance of 1. Unlike
// principal axes, this never turns or mirrors the map.
static void whiten(Matrix *map)
{
    centre_rows(map, NULL);
    double xx = 0, xy = 0, yy = 0, count = (double)map->rows;
    for (const double *point = map->values; point < map->values + 2 * map->rows; point += 2) {
        xx += point[0] * point[0];
        xy += point[0] * point[1];
        yy += point[1] * point[1];
    }
    double slope = xy / xx, x_unit = sqrt(xx / count),
           y_unit = sqrt(MAX(yy - slope * xy, 1e-12 * yy) / count);
    for (double *point = map->values; point < map->values + 2 * map->rows; point += 2) {
        point[1] = (point[1] - slope * point[0]) / y_unit;
        point[0] /= x_unit;
    }
}

// UMAP usually starts from the graph's leading eigenvectors. But where clusters barely touch, a
// small change in the data swaps and mirrors those. Moving each point to its neighbours time and
// again tends to the same vectors, and stopping early keeps the bearings of the guess.
static void smooth(const FuzzyGraph *graph, Matrix *map, Random *random)
{
    centre_and_scale(map, NULL);
    for (size_t step = 0; step < SMOOTHING_STEPS; step++) {
        Matrix next = copy_rows(map);
        for (size_t point = 0; point < graph->size; point++) {
            double *place = matrix_row(&next, point), x = place[0], y = place[1], weight = 1;
            for (size_t i = graph->start[point]; i < graph->start[point + 1]; i++) {
                Link link = graph->links[i];
                x += link.strength * matrix_row(map, link.other)[0];
                y += link.strength * matrix_row(map, link.other)[1];
                weight += link.strength;
            }
            place[0] = x / weight;
            place[1] = y / weight;
        }
        matrix_free(map);
        *map = next;
        scatter(map, 1e-4, random); // or an axis could vanish
        whiten(map);
    }
    // Ranks spread the clusters evenly, where a few far ones would leave the rest in a heap.
    for (size_t axis = 0; axis < 2; axis++)
        rank_values(map->values + axis, map->rows, 2, TIES_AVERAGE);
}

// A few hubs are among the neighbours of most points. They give the map its outline, but can stand
// beside only a few. A hub's own neighbours are much nearer to it than it is to those points, so
// adding the gap between local scales brings a point's peers to the front, for the finer detail.
static Matrix map_landmarks(const Landmarks *landmarks, UmapSettings settings, Random *random)
{
    // The many rare items that list a well-known one must not drag it from its own neighbours.
    Annealing annealing = {
        fit_curve(settings.min_dist), .epochs = 100,       .rate = 0.2F,
        .first_repulsion = 3,         .last_repulsion = 5, .backlink_share = 0.15F,
        .seed = settings.seed};
    FuzzyGraph graph = landmark_graph(landmarks, 2 * settings.neighbours, NULL);
    // How close a cluster is knit hardly changes with a few more lists, so as a first guess it
    // keeps the map from turning between runs.
    const NeighbourLists *lists = landmarks->lists;
    double *scales = allocate(lists->size, sizeof *scales);
    Matrix map = matrix_new(graph.size, 2);
    for (size_t place = 0; place < graph.size; place++) {
        uint32_t point = landmarks->order[place];
        scales[point] = mean_distance(lists, point, FIRST_FEW);
        matrix_row(&map, place)[0] = fmax(mean_distance(lists, point, lists->each), 0);
        matrix_row(&map, place)[1] = fmax(scales[point], 0);
    }
    smooth(&graph, &map, random);
    lay_out(&graph, annealing, &map);
    fuzzy_graph_free(&graph);

    graph = landmark_graph(landmarks, settings.neighbours - 1, scales);
    annealing.epochs = 250;
    annealing.rate = 0.1F;
    annealing.first_repulsion = 5;
    annealing.last_repulsion = 25;
    optimise_layout(&graph, annealing, &map);
    fuzzy_graph_free(&graph);
    free(scales);
    return map;
}

// Of a point's first few neighbours that are on the map, the one with most of the others around it.
// Their mean could lie in the void between clusters. NO_NAME if there are none.
static uint32_t anchor_of(const Neighbour *list, size_t length, const bool *is_placed,
                          const Matrix *map)
{
    enum { MOST_ANCHORS = 8 };
    uint32_t anchors[MOST_ANCHORS], best = NO_NAME;
    size_t count = 0;
    for (size_t k = 0; k < length && !is_vacancy(list[k]) && count < MOST_ANCHORS; k++)
        if (is_placed[list[k].row])
            anchors[count++] = list[k].row;
    double most_support = 0;
    for (size_t i = 0; i < count; i++) {
        double support = 0;
        for (size_t k = 0; k < count; k++) {
            const double *a = matrix_row(map, anchors[i]), *b = matrix_row(map, anchors[k]);
            double square = (a[0] - b[0]) * (a[0] - b[0]) + (a[1] - b[1]) * (a[1] - b[1]);
            // Nearer neighbours have more say.
            support += 1 / ((1 + square) * (double)(k + 2));
        }
        if (support > most_support) {
            most_support = support;
            best = anchors[i];
        }
    }
    return best;
}

// The better known come first, so that the others find more of their neighbours on the map. A point
// that finds none stays where it fell.
static Matrix place_the_rest(const Landmarks *landmarks, const Matrix *places, Random *random)
{
    const NeighbourLists *lists = landmarks->lists;
    Matrix map = matrix_new(lists->size, 2);
    scatter(&map, 20, random);
    bool *is_placed = allocate(lists->size, sizeof *is_placed);
    for (size_t i = 0; i < landmarks->count; i++) {
        memcpy(matrix_row(&map, landmarks->order[i]), matrix_row(places, i), 2 * sizeof(double));
        is_placed[landmarks->order[i]] = true;
    }
    for (size_t i = landmarks->count; i < lists->size; i++) {
        uint32_t point = landmarks->order[i];
        uint32_t anchor =
            anchor_of(lists->neighbours + point * lists->each, lists->each, is_placed, &map);
        for (size_t axis = 0; anchor != NO_NAME && axis < 2; axis++)
            matrix_row(&map, point)[axis] =
                matrix_row(&map, anchor)[axis] + SCATTER * random_normal(random);
        is_placed[point] = true;
    }
    free(is_placed);
    return map;
}

Matrix umap_of_neighbours(const NeighbourLists *lists, UmapSettings settings)
{
    if (lists->size == 1)
        return matrix_new(1, 2);
    Landmarks landmarks = {lists, MIN(lists->size, MOST_LANDMARKS), .order = most_listed(lists)};
    landmarks.place_of = inverse_order(landmarks.order, lists->size);
    Random random = random_stream(settings.seed, 2);
    Matrix places = map_landmarks(&landmarks, settings, &random);
    centre_rows(&places, NULL);
    return place_the_rest(&landmarks, &places, &random);
}
