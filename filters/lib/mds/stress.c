#include "mds/stress.h"

#include "algebra/minimise.h"
#include "base/memory.h"
#include "base/messages.h"
#include "mds/packed_points.h"
#include "mds/rows.h"

#include <math.h>
#include <stdlib.h>

enum { STRIPES = 16, PARALLEL_POINTS = 500, RUNS_PER_TASK = 4 };

// To cover all pairs, each point meets the runs of LANES points before its own, and then its own.
static size_t run_end(size_t point)
{
    return round_up(point + 1, LANES);
}

// A point's share of the stress of all pairs, and the part of its gradient that is not in `pulls`.
static double share_of_stress(const PackedPoints *map, size_t point, const float *targets,
                              const double *x, double *gradient, float *pulls)
{
    size_t own = run_end(point) - LANES, dims = map->axes;
    float weight = map->weights[point];
    double stress = point_stress(map, own, targets, x, gradient, weight, pulls);

    // A pair within one run is met from both ends.
    PackedPoints run = {LANES, LANES, dims, map->vectors + own * dims, map->weights + own};
    double within[MAX_DIMS];
    stress += point_stress(&run, LANES, targets + own, x, within, 0, NULL) / 2;
    for (size_t axis = 0; axis < dims; axis++)
        gradient[axis] = 2 * weight * (gradient[axis] + within[axis]);
    return weight * stress;
}

double raw_stress(const Mapping *mapping)
{
    PackedPoints points = pack_points(&mapping->points, mapping->weights);
    PackedPoints map = pack_points(&mapping->map, mapping->weights);
    double *shares = allocate(map.count, sizeof *shares);
#pragma omp parallel if (map.count >= PARALLEL_POINTS)
    {
        float *targets = allocate_aligned(LANES * map.padded, sizeof *targets);
#pragma omp for schedule(dynamic, RUNS_PER_TASK)
        for (size_t first = 0; first < map.count; first += LANES) {
            size_t end = run_end(first);
            distances_to_run(&points, end, &mapping->points, first, targets);
            double gradient[MAX_DIMS];
            for (size_t point = first; point < MIN(end, map.count); point++)
                shares[point] = share_of_stress(&map, point, targets + (point - first) * end,
                                                matrix_row(&mapping->map, point), gradient, NULL);
        }
        free(targets);
    }
    double stress = sum_of(shares, map.count);
    free(shares);
    packed_free(&points);
    packed_free(&map);
    return stress;
}

typedef struct {
    PackedPoints map;
    float *targets; // the distances to be kept, point by point
    float *pulls;   // for each stripe of points
} Pairs;

// Each point of run r has (r + 1) * LANES targets; this is the sum of those of the points before.
static size_t targets_start(size_t point)
{
    size_t run = point / LANES;
    return (run * LANES / 2 + point % LANES) * (run + 1) * LANES;
}

// Pairs grow with the square of the points, so these stripes hold about equal numbers of them.
static size_t stripe_start(size_t stripe, size_t count)
{
    return (size_t)((double)count * sqrt((double)stripe / STRIPES));
}

static double stripe_stress(const Pairs *pairs, size_t stripe, const double *x, double *gradient)
{
    const PackedPoints *map = &pairs->map;
    size_t dims = map->axes, end = stripe_start(stripe + 1, map->count);
    float *pulls = pairs->pulls + stripe * map->padded * dims;
    memset(pulls, 0, map->padded * dims * sizeof *pulls);
    double sum = 0;
    for (size_t point = stripe_start(stripe, map->count); point < end; point++)
        sum += share_of_stress(map, point, pairs->targets + targets_start(point), x + point * dims,
                               gradient + point * dims, pulls);
    return sum;
}

static double pairs_stress(void *context, const double *x, double *gradient)
{
    Pairs *pairs = context;
    PackedPoints *map = &pairs->map;
    repack_points(map, x);
    double sums[STRIPES];
    for (size_t stripe = 0; stripe < STRIPES; stripe++) {
#pragma omp task shared(sums)
        sums[stripe] = stripe_stress(pairs, stripe, x, gradient);
    }
#pragma omp taskwait

    size_t size = map->padded * map->axes;
    for (size_t stripe = 1; stripe < STRIPES; stripe++)
        for (size_t i = 0; i < size; i++)
            pairs->pulls[i] += pairs->pulls[stripe * size + i];
    for (size_t point = 0; point < map->count; point++)
        for (size_t axis = 0; axis < map->axes; axis++)
            *gradient++ -= 2 * pairs->pulls[packed_index(map, point, axis)];
    return sum_of(sums, STRIPES);
}

double relax_map(Mapping *mapping)
{
    size_t count = mapping->points.rows, dims = mapping->map.columns;
    Pairs pairs = {.map = pack_points(&mapping->map, mapping->weights)};
    pairs.pulls = allocate_aligned(STRIPES * pairs.map.padded * dims, sizeof *pairs.pulls);
    pairs.targets = allocate_aligned(targets_start(pairs.map.padded), sizeof *pairs.targets);
    PackedPoints points = pack_points(&mapping->points, mapping->weights);
#pragma omp parallel for schedule(dynamic, RUNS_PER_TASK) if (count >= PARALLEL_POINTS)
    for (size_t first = 0; first < count; first += LANES)
        distances_to_run(&points, run_end(first), &mapping->points, first,
                         pairs.targets + targets_start(first));
    packed_free(&points);

    // With these the first step is that of majorisation (SMACOF), which cannot overshoot.
    double *step_sizes = allocate(count * dims, sizeof *step_sizes);
    double total = sum_of(mapping->weights, count);
    for (size_t i = 0; i < count * dims; i++)
        step_sizes[i] = 1 / (2 * total * mapping->weights[i / dims]);
    Minimisation problem = {pairs_stress,      &pairs,           count * dims, step_sizes,
                            .tolerance = 1e-5, .most_steps = 500};
    double stress = 0;
    WITH_HELPERS(count >= PARALLEL_POINTS)
    stress = minimise(&problem, mapping->map.values);

    free(step_sizes);
    free(pairs.pulls);
    free(pairs.targets);
    packed_free(&pairs.map);
    return stress;
}

// One point against landmarks.
typedef struct {
    const PackedPoints *map;
    const float *targets;
    const double *step_sizes;
} Placement;

static double placement_stress(void *context, const double *x, double *gradient)
{
    const Placement *placement = context;
    return point_stress(placement->map, placement->map->padded, placement->targets, x, gradient, 0,
                        NULL) /
           2;
}

static double settle(Placement *placement, double *x)
{
    Minimisation problem = {placement_stress,      placement,         placement->map->axes,
                            placement->step_sizes, .tolerance = 1e-3, .most_steps = 30};
    return minimise(&problem, x);
}

VECTORISED static size_t nearest_of(const float *distances, size_t count)
{
    // Distances order as their bits do, and the least of whole numbers is found by vector code.
    uint32_t least = UINT32_MAX;
    for (size_t i = 0; i < count; i++)
        least = MIN(least, bits_of(distances[i]));
    size_t nearest = 0;
    while (bits_of(distances[nearest]) != least)
        nearest++;
    return nearest;
}

static void place(Placement *placement, bool is_thorough, double *best)
{
    const PackedPoints *map = placement->map;
    size_t dims = map->axes, nearest = nearest_of(placement->targets, map->count);
    double x[MAX_DIMS];
    for (size_t axis = 0; axis < dims; axis++) {
        x[axis] = best[axis];
        best[axis] = map->vectors[packed_index(map, nearest, axis)];
    }
    double least = settle(placement, best);

    // A point that lies far off the plane of the map fits passably on several of its sides.
    static const double signs[][2] = {{-1, 1}, {1, -1}, {-1, -1}};
    for (size_t start = 0; is_thorough && start <= LENGTH(signs); start++) {
        for (size_t axis = 0; start > 0 && axis < dims; axis++)
            x[axis] = signs[start - 1][axis > 0] * best[axis];
        double stress = settle(placement, x);
        if (stress < least) {
            least = stress;
            memcpy(best, x, dims * sizeof *x);
        }
    }
}

void place_by_landmarks(Mapping *mapping, const Mapping *landmarks, bool is_thorough)
{
    PackedPoints points = pack_points(&landmarks->points, landmarks->weights);
    PackedPoints map = pack_points(&landmarks->map, landmarks->weights);
    size_t count = mapping->points.rows;
    double step_sizes[MAX_DIMS], total = sum_of(landmarks->weights, map.count);
    for (size_t axis = 0; axis < map.axes; axis++)
        step_sizes[axis] = 1 / total;

#pragma omp parallel if (count >= PARALLEL_POINTS)
    {
        float *targets = allocate_aligned(LANES * map.padded, sizeof *targets);
#pragma omp for schedule(dynamic, RUNS_PER_TASK)
        for (size_t first = 0; first < count; first += LANES) {
            distances_to_run(&points, points.padded, &mapping->points, first, targets);
            for (size_t i = 0; i < MIN(LANES, count - first); i++)
                place(&(Placement){&map, targets + i * map.padded, step_sizes}, is_thorough,
                      matrix_row(&mapping->map, first + i));
            if (thread_index() == 0)
                progress("placing rows", first, count);
        }
        free(targets);
    }
    progress_clear();
    packed_free(&points);
    packed_free(&map);
}
