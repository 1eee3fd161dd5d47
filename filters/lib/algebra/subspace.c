#include "algebra/subspace.h"

#include "algebra/dense.h"
#include "base/memory.h"

#include <math.h>
#include <stdlib.h>

enum { HIGHEST_DEGREE = 24 };

static void turn(Matrix *matrix, const Matrix *rotation)
{
    Matrix turned = matrix_product(matrix, AS_IS, rotation, AS_IS);
    matrix_free(matrix);
    *matrix = turned;
}

// Makes the basis the best eigenvectors within its span, and *image their product with the matrix.
// Returns a new array of their eigenvalues.
static double *rayleigh_ritz(const Eigenproblem *problem, Matrix *basis, Matrix *image)
{
    orthonormalise(basis);
    *image = problem->multiply(problem->context, basis);
    Matrix projected = matrix_product(basis, TRANSPOSED, image, AS_IS), rotation;
    double *values = symmetric_eigen(&projected, basis->columns, &rotation);
    turn(basis, &rotation);
    turn(image, &rotation);
    matrix_free(&projected);
    matrix_free(&rotation);
    return values;
}

static double largest_residual(const Matrix *basis, const Matrix *image, const double *values,
                               size_t wanted)
{
    double largest = 0;
    for (size_t k = 0; k < wanted; k++) {
        double square = 0;
        for (size_t row = 0; row < basis->rows; row++) {
            double gap = matrix_row(image, row)[k] - values[k] * matrix_row(basis, row)[k];
            square += gap * gap;
        }
        largest = MAX(largest, square);
    }
    return sqrt(largest);
}

// Applies the polynomial that stays within ±1 up to the eigenvalue `cut` and grows fastest beyond.
// Frees `image`, the matrix times the basis.
static void amplify(const Eigenproblem *problem, Matrix *basis, Matrix image, double cut,
                    size_t degree)
{
    size_t cells = basis->rows * basis->columns;
    double stretch = 2 / cut;
    Matrix earlier = *basis, current = image;
    for (size_t i = 0; i < cells; i++)
        current.values[i] = stretch * current.values[i] - earlier.values[i];
    for (size_t step = 1; step < degree; step++) {
        Matrix next = problem->multiply(problem->context, &current);
        for (size_t i = 0; i < cells; i++)
            next.values[i] = 2 * (stretch * next.values[i] - current.values[i]) - earlier.values[i];
        matrix_free(&earlier);
        earlier = current;
        current = next;
    }
    matrix_free(&earlier);
    *basis = current;
}

void leading_eigenvectors(const Eigenproblem *problem, Matrix *basis)
{
    for (size_t products = 0;;) {
        Matrix image;
        double *values = rayleigh_ritz(problem, basis, &image);
        double top = values[0], cut = MAX(values[basis->columns - 1], 1e-12 * top);
        double residual = largest_residual(basis, &image, values, problem->wanted);
        free(values);
        if (residual <= problem->tolerance * top || products >= problem->most_products ||
            !(cut > 0)) {
            matrix_free(&image);
            return;
        }
        // The first vector may outgrow the last by a million, which leaves that ten good digits.
        double growth = acosh(MAX(2 * top / cut - 1, 1.001));
        size_t degree = (size_t)MAX(1, MIN(log(1e6) / growth, HIGHEST_DEGREE));
        amplify(problem, basis, image, cut, degree);
        products += degree;
    }
}
