#include "geometry/umap.h"

#include "algebra/minimise.h"
#include "base/random.h"
#include "geometry/classical.h"
#include "geometry/layout.h"
#include "geometry/rows.h"
#include "geometry/spectral.h"

#include <math.h>

enum { CURVE_SAMPLES = 300, EPOCHS = 500 };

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

static Matrix map_points(const Matrix *points, UmapSettings settings)
{
    if (points->rows == 1)
        return matrix_new(1, 2);
    FuzzyGraph graph = fuzzy_graph(points, settings.neighbours);
    Matrix map = spectral_map(&graph, points, settings.seed);
    stretch(&map, settings.seed);
    optimise_layout(&graph, fit_curve(settings.min_dist), EPOCHS, settings.seed, &map);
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
