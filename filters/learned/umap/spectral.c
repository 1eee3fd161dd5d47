#include "learned/umap/spectral.h"

#include "algebra/subspace.h"
#include "base/memory.h"
#include "base/random.h"
#include "mds/classical.h"
#include "mds/kernel.h"
#include "mds/rows.h"
#include "nearest/neighbours.h"

#include <stdlib.h>

enum { BASIS_SIZE = 8, POINTS_PER_TASK = 1024 };

// The connected parts of a graph.
typedef struct {
    size_t count;
    size_t *start;     // part i is members[start[i]] up to members[start[i + 1] - 1]
    uint32_t *members; // breadth first, which keeps neighbours near each other in memory
    uint32_t *place;   // each point's index within its part
} Parts;

static Parts find_parts(const FuzzyGraph *graph)
{
    Parts parts = {0, allocate(graph->size + 1, sizeof(size_t)),
                   allocate(graph->size, sizeof(uint32_t)),
                   allocate(graph->size, sizeof(uint32_t))};
    bool *is_found = allocate(graph->size, sizeof *is_found);
    size_t found = 0;
    for (uint32_t root = 0; root < graph->size; root++) {
        if (is_found[root])
            continue;
        size_t start = found;
        is_found[root] = true;
        parts.members[found++] = root;
        for (size_t next = start; next < found; next++) {
            uint32_t point = parts.members[next];
            parts.place[point] = (uint32_t)(next - start);
            for (size_t i = graph->start[point]; i < graph->start[point + 1]; i++) {
                uint32_t other = graph->links[i].other;
                if (!is_found[other])
                    parts.members[found++] = other;
                is_found[other] = true;
            }
        }
        parts.start[++parts.count] = found;
    }
    free(is_found);
    return parts;
}

// One part as a graph of its own, with each strength divided by the roots of both ends' degrees.
static FuzzyGraph normalised_part(const FuzzyGraph *graph, const Parts *parts, size_t part,
                                  const double *degrees)
{
    const uint32_t *members = parts->members + parts->start[part];
    FuzzyGraph own = {.size = parts->start[part + 1] - parts->start[part]};
    own.start = allocate(own.size + 1, sizeof *own.start);
    for (size_t i = 0; i < own.size; i++)
        own.start[i + 1] = own.start[i] + graph->start[members[i] + 1] - graph->start[members[i]];
    Link *out = own.links = allocate(own.start[own.size], sizeof *own.links);
    for (size_t i = 0; i < own.size; i++) {
        for (size_t k = graph->start[members[i]]; k < graph->start[members[i] + 1]; k++) {
            Link link = graph->links[k];
            double strength = link.strength / sqrt(degrees[members[i]] * degrees[link.other]);
            *out++ = (Link){parts->place[link.other], .strength = (float)strength};
        }
    }
    return own;
}

VECTORISED static void spread_to(const FuzzyGraph *graph, size_t point, const double *columns,
                                 double *out)
{
    double sums[BASIS_SIZE];
    memcpy(sums, columns + point * BASIS_SIZE, sizeof sums);
    for (size_t i = graph->start[point]; i < graph->start[point + 1]; i++) {
        const double *other = columns + (size_t)graph->links[i].other * BASIS_SIZE;
#pragma GCC unroll 8
        for (size_t k = 0; k < BASIS_SIZE; k++)
            sums[k] += graph->links[i].strength * other[k];
    }
    memcpy(out, sums, sizeof sums);
}

// Multiplies by 2I - Laplacian, whose leading eigenvectors are the Laplacian's last.
static Matrix spread(const void *context, const Matrix *columns)
{
    const FuzzyGraph *graph = context;
    Matrix product = matrix_like(columns);
    for (size_t first = 0; first < graph->size; first += POINTS_PER_TASK) {
#pragma omp task
        for (size_t point = first; point < MIN(first + POINTS_PER_TASK, graph->size); point++)
            spread_to(graph, point, columns->values, matrix_row(&product, point));
    }
#pragma omp taskwait
    return product;
}

// Replaces a part's map with its second and third eigenvector; the first only tells the degrees.
static void improve_guess(const FuzzyGraph *part, Matrix *map, Random *random)
{
    double *degrees = fuzzy_degrees(part);
    Matrix basis = matrix_new(part->size, BASIS_SIZE);
    for (size_t point = 0; point < part->size; point++) {
        double *row = matrix_row(&basis, point);
        for (size_t k = 0; k < BASIS_SIZE; k++)
            row[k] = (k >= 3 ? 1 : 1e-3) * (random_uniform(random) - 0.5);
        row[0] += degrees[point];
        row[1] += matrix_row(map, point)[0];
        row[2] += matrix_row(map, point)[1];
    }
    WITH_HELPERS(part->size > POINTS_PER_TASK)
    leading_eigenvectors(&(Eigenproblem){spread, part, 3, 1e-4, 200}, &basis);
    for (size_t point = 0; point < part->size; point++)
        memcpy(matrix_row(map, point), matrix_row(&basis, point) + 1, 2 * sizeof(double));
    matrix_free(&basis);
    free(degrees);
}

// Centres a map and fits it into the circle of radius 1.
static void fit_into_circle(Matrix *map)
{
    centre_and_scale(map, NULL);
    double furthest = 0;
    for (size_t row = 0; row < map->rows; row++)
        furthest = MAX(furthest, squared_length(matrix_row(map, row), 2));
    if (furthest > 0)
        scale_by(map, 1 / sqrt(furthest));
}

// Frees the points.
static Matrix projection_of(Matrix points)
{
    centre_and_scale(&points, NULL);
    Matrix map = classical_map(&points, NULL, 2);
    matrix_free(&points);
    fit_into_circle(&map);
    return map;
}

static Matrix map_of_centres(const Matrix *points, const Parts *parts)
{
    Matrix centres = matrix_new(parts->count, points->columns);
    for (size_t part = 0; part < parts->count; part++) {
        double size = (double)(parts->start[part + 1] - parts->start[part]);
        for (size_t i = parts->start[part]; i < parts->start[part + 1]; i++)
            for (size_t column = 0; column < points->columns; column++)
                matrix_row(&centres, part)[column] +=
                    matrix_row(points, parts->members[i])[column] / size;
    }
    return projection_of(centres);
}

// Moves centres apart until circles of these radii around them no longer overlap, or nearly so.
static void push_apart(Matrix *centres, const double *radii, Random *random)
{
    size_t count = centres->rows, each = MIN(count - 1, 8);
    for (size_t i = 0; i < 2 * count; i++)
        centres->values[i] += 1e-3 * (random_uniform(random) - 0.5);
    bool overlaps = each > 0;
    for (size_t round = 0; overlaps && round < 30; round++) {
        overlaps = false;
        Neighbour *near = nearest_to_all(&(Space){centres, .wanted = each}, NULL);
        for (size_t i = 0; i < count * each; i++) {
            size_t part = i / each, other = near[i].row;
            double *a = matrix_row(centres, part), *b = matrix_row(centres, other);
            double distance = hypot(a[0] - b[0], a[1] - b[1]), room = radii[part] + radii[other];
            if (distance >= 0.99 * room || distance == 0)
                continue;
            overlaps = true;
            for (size_t axis = 0; axis < 2; axis++) {
                double shift = (a[axis] - b[axis]) * (room - distance) / distance / room;
                a[axis] += shift * radii[other];
                b[axis] -= shift * radii[part];
            }
        }
        free(near);
    }
}

Matrix spectral_map(const FuzzyGraph *graph, const Matrix *points, uint64_t seed)
{
    Random random = random_stream(seed, 0);
    Parts parts = find_parts(graph);
    double *degrees = fuzzy_degrees(graph), *radii = allocate(parts.count, sizeof *radii);
    // A part's area is in proportion to its number of points.
    for (size_t part = 0; part < parts.count; part++)
        radii[part] =
            sqrt((double)(parts.start[part + 1] - parts.start[part]) / (double)graph->size);
    Matrix centres = map_of_centres(points, &parts);
    scale_by(&centres, 2);
    push_apart(&centres, radii, &random);

    Matrix map = matrix_new(graph->size, 2);
    for (size_t part = 0; part < parts.count; part++) {
        const uint32_t *members = parts.members + parts.start[part];
        FuzzyGraph own = normalised_part(graph, &parts, part, degrees);
        Matrix own_map = projection_of(pick_rows(points, members, own.size));
        if (own.size > BASIS_SIZE)
            improve_guess(&own, &own_map, &random);
        fit_into_circle(&own_map);
        for (size_t i = 0; i < 2 * own.size; i++)
            matrix_row(&map, members[i / 2])[i % 2] =
                matrix_row(&centres, part)[i % 2] + radii[part] * own_map.values[i];
        matrix_free(&own_map);
        fuzzy_graph_free(&own);
    }
    matrix_free(&centres);
    free(degrees);
    free(radii);
    free(parts.start);
    free(parts.members);
    free(parts.place);
    return map;
}
