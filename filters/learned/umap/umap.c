#include "learned/umap/umap.h"

#include "algebra/minimise.h"
#include "base/memory.h"
#include "base/random.h"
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

Curve fit_curve(double min_dist)
{
    double x[] = {0, 1}, step_sizes[] = {0.03, 0.03};
    minimise(&(Minimisation){curve_error, &min_dist, 2, step_sizes, 1e-9, 100}, x);
    return (Curve){exp(x[0]), x[1]};
}

void scatter(Matrix *map, double width, Random *random)
{
    for (size_t i = 0; i < 2 * map->rows; i++)
        map->values[i] += width * (random_uniform(random) - 0.5);
}

void lay_out(const FuzzyGraph *graph, Annealing annealing, Matrix *map)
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
    Matrix map = pick_rows(&points, distinct.point_of, matrix->rows);
    matrix_free(&points);
    distinct_rows_free(&distinct);
    return map;
}
