#include "mds/mds.h"

#include "base/memory.h"
#include "base/random.h"
#include "mds/classical.h"
#include "mds/rows.h"
#include "mds/stress.h"

#include <math.h>
#include <stdlib.h>

// A map grows in levels: a sample is mapped first, and the rest placed by it.
enum {
    MOST_UNSAMPLED = 500,
    SAMPLED_ONE_IN = 4,
    MOST_LANDMARKS = 2048,
    MANY_POINTS = 100000,   // past this, half as many: placing is then nearly all of the time
    MOST_RESHUFFLED = 1000, // up to this many points are also tried in other places
    MOST_RELAXED = 5000,    // and up to this many, moved all together
};

enum { MOST_MEASURED = 10000, GROUP_SIZE = 1000 };

// The weighted sum of the squared distances from the centre.
static double inertia(const Matrix *centred, const double *weights)
{
    double sum = 0;
    for (size_t row = 0; row < centred->rows; row++)
        sum += weights[row] * squared_length(matrix_row(centred, row), centred->columns);
    return sum;
}

static void mapping_free(Mapping *mapping)
{
    matrix_free(&mapping->points);
    matrix_free(&mapping->map);
    free(mapping->weights);
}

// Up to `size` points, weighted so as to stand for all. Heavy points and far ones bear much of the
// stress, so they have the better chances.
static Mapping sample_of(const Mapping *all, size_t size)
{
    const Matrix *points = &all->points;
    double total = sum_of(all->weights, points->rows), spread = inertia(points, all->weights);
    uint32_t *chosen = allocate(points->rows, sizeof *chosen);
    double *weights = allocate(points->rows, sizeof *weights);
    size_t count = 0;
    double owed = 0.5;
    for (uint32_t point = 0; point < points->rows; point++) {
        double weight = all->weights[point];
        double square = squared_length(matrix_row(points, point), points->columns);
        double share = 1 / (double)points->rows + weight / total + 2 * weight * square / spread;
        double chance = MIN(1, (double)size * share / 4);
        owed += chance;
        if (owed >= 1) {
            owed -= 1;
            weights[count] = weight / chance;
            chosen[count++] = point;
        }
    }
    Mapping sample = {pick_rows(points, chosen, count), pick_rows(&all->map, chosen, count),
                      weights};
    free(chosen);
    return sample;
}

// Points that a projection puts on one spot, or on one line, would feel no pull to leave it.
static void jitter(Mapping *mapping)
{
    Matrix *map = &mapping->map;
    double radius = sqrt(inertia(map, mapping->weights) / sum_of(mapping->weights, map->rows));
    Random random = random_stream(0, 0);
    for (size_t i = 0; i < map->rows * map->columns; i++)
        map->values[i] += 1e-3 * radius * (random_uniform(&random) - 0.5);
}

// Lets single points jump out of a local minimum, for as long as that helps.
static void reshuffle(Mapping *mapping, double raw)
{
    for (size_t round = 0; round < 4; round++) {
        Mapping trial = {mapping->points, copy_rows(&mapping->map), mapping->weights};
        place_by_landmarks(&trial, mapping, true);
        double lower = relax_map(&trial);
        matrix_free(lower < raw ? &mapping->map : &trial.map);
        if (lower < raw)
            mapping->map = trial.map;
        if (lower >= (1 - 1e-3) * raw)
            return;
        raw = lower;
    }
}

static void lower_stress(Mapping *mapping)
{
    size_t count = mapping->points.rows;
    if (count > MOST_UNSAMPLED) {
        size_t most = count > MANY_POINTS ? MOST_LANDMARKS / 2 : MOST_LANDMARKS;
        Mapping landmarks = sample_of(mapping, MIN(count / SAMPLED_ONE_IN, most));
        lower_stress(&landmarks);
        place_by_landmarks(mapping, &landmarks, false);
        mapping_free(&landmarks);
    } else {
        jitter(mapping);
    }
    if (count <= MOST_RESHUFFLED)
        reshuffle(mapping, relax_map(mapping));
    else if (count <= MOST_RELAXED)
        relax_map(mapping);
}

// The weighted sum of the squared distances of all pairs of centred points.
static double total_squares(const Mapping *mapping)
{
    return sum_of(mapping->weights, mapping->points.rows) *
           inertia(&mapping->points, mapping->weights);
}

// Deals the rows into random groups and measures the pairs within each. Every row takes part, which
// matters because a few of them may bear much of the stress.
static double estimate_stress(const Mapping *all, size_t rows)
{
    Random random = random_stream(0, 1);
    uint32_t *places = random_permutation(&random, rows), *dealt = allocate(rows, sizeof *dealt);
    for (uint32_t point = 0, row = 0; point < all->points.rows; point++)
        for (size_t copy = 0; copy < (size_t)all->weights[point]; copy++)
            dealt[places[row++]] = point;

    double raw = 0, squares = 0;
    size_t groups = rows / GROUP_SIZE;
    for (size_t i = 0; i < groups; i++) {
        size_t start = rows * i / groups, size = rows * (i + 1) / groups - start;
        Mapping group = {pick_rows(&all->points, dealt + start, size),
                         pick_rows(&all->map, dealt + start, size), allocate(size, sizeof(double))};
        for (size_t k = 0; k < size; k++)
            group.weights[k] = 1;
        centre_rows(&group.points, NULL);
        raw += raw_stress(&group);
        squares += total_squares(&group);
        mapping_free(&group);
    }
    free(places);
    free(dealt);
    return sqrt(raw / squares);
}

Scaling scale_rows(const Matrix *matrix, size_t dims, bool is_classical)
{
    DistinctRows distinct = distinct_rows(matrix);
    Mapping all = {distinct.points, .weights = distinct.weights};
    double unit = centre_and_scale(&all.points, all.weights);
    all.map = classical_map(&all.points, all.weights, dims);

    // A projection that loses nothing but rounding errors has no stress.
    Scaling scaling = {0};
    if (inertia(&all.map, all.weights) < (1 - 1e-13) * inertia(&all.points, all.weights)) {
        if (!is_classical) {
            lower_stress(&all);
            orient_map(&all.map, all.weights);
        }
        scaling.is_estimate = all.points.rows > MOST_MEASURED;
        scaling.stress = scaling.is_estimate ? estimate_stress(&all, matrix->rows)
                                             : sqrt(raw_stress(&all) / total_squares(&all));
    }
    scale_by(&all.map, unit);
    scaling.map = pick_rows(&all.map, distinct.point_of, matrix->rows);
    matrix_free(&all.map);
    distinct_rows_free(&distinct);
    return scaling;
}
