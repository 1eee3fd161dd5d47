#include "mds/classical.h"

#include "algebra/dense.h"
#include "algebra/subspace.h"
#include "base/memory.h"
#include "base/random.h"
#include "mds/rows.h"

#include <math.h>
#include <stdlib.h>

// Beyond this many columns, iterating is quicker than decomposing their scatter matrix.
enum { FEW_COLUMNS = 300, SPARE_AXES = 10 };

// The transposed points, times their weights, times a matrix with a row for each point.
static Matrix weighted_product(const Matrix *points, const double *weights, Matrix *factor)
{
    for (size_t row = 0; weights && row < factor->rows; row++)
        for (size_t column = 0; column < factor->columns; column++)
            matrix_row(factor, row)[column] *= weights[row];
    Matrix product = matrix_product(points, TRANSPOSED, factor, AS_IS);
    matrix_free(factor);
    return product;
}

typedef struct {
    const Matrix *points;
    const double *weights;
} Scatter;

static Matrix scatter_times(const void *context, const Matrix *columns)
{
    const Scatter *scatter = context;
    Matrix projected = matrix_product(scatter->points, AS_IS, columns, AS_IS);
    return weighted_product(scatter->points, scatter->weights, &projected);
}

// The principal axes as columns: at least `count` of them.
static Matrix principal_axes(const Matrix *points, const double *weights, size_t count)
{
    Matrix axes;
    if (points->columns <= MAX(FEW_COLUMNS, count + SPARE_AXES)) {
        Matrix copy = copy_rows(points);
        Matrix scatter = weighted_product(points, weights, &copy);
        free(symmetric_eigen(&scatter, count, &axes));
        matrix_free(&scatter);
        return axes;
    }
    axes = matrix_new(points->columns, count + SPARE_AXES);
    Random random = random_stream(0, 0);
    for (size_t i = 0; i < axes.rows * axes.columns; i++)
        axes.values[i] = random_uniform(&random) - 0.5;
    Eigenproblem problem = {scatter_times, &(Scatter){points, weights}, count, 1e-10, 300};
    leading_eigenvectors(&problem, &axes);
    return axes;
}

static void settle_signs(Matrix *map)
{
    for (size_t axis = 0; axis < map->columns; axis++) {
        double furthest = 0;
        for (size_t row = 0; row < map->rows; row++)
            if (fabs(matrix_row(map, row)[axis]) > fabs(furthest))
                furthest = matrix_row(map, row)[axis];
        for (size_t row = 0; furthest < 0 && row < map->rows; row++)
            matrix_row(map, row)[axis] = 0 - matrix_row(map, row)[axis]; // never -0
    }
}

Matrix classical_map(const Matrix *centred, const double *weights, size_t dims)
{
    size_t count = MIN(dims, MIN(centred->columns, centred->rows - 1));
    Matrix map = matrix_new(centred->rows, dims);
    if (count == 0)
        return map;
    Matrix axes = principal_axes(centred, weights, count);
    Matrix projected = matrix_product(centred, AS_IS, &axes, AS_IS);
    for (size_t row = 0; row < map.rows; row++)
        memcpy(matrix_row(&map, row), matrix_row(&projected, row), count * sizeof(double));
    settle_signs(&map);
    matrix_free(&axes);
    matrix_free(&projected);
    return map;
}

void orient_map(Matrix *map, const double *weights)
{
    centre_rows(map, weights);
    Matrix turned = classical_map(map, weights, map->columns);
    matrix_free(map);
    *map = turned;
}
