// The leading eigenvectors of a symmetric matrix that is too large to decompose or even to write
// down, by subspace iteration with Chebyshev polynomials.
#pragma once

#include "data/matrix.h"

// A new matrix: the symmetric one, which has no negative eigenvalue, times these columns.
typedef Matrix Operator(const void *context, const Matrix *columns);

typedef struct {
    Operator *multiply;
    const void *context;
    size_t wanted;
    // It stops once |Av - λv| is below this share of the largest λ for each wanted vector.
    double tolerance;
    size_t most_products;
} Eigenproblem;

// Turns the columns of `basis`, a guess, into unit eigenvectors by falling eigenvalue. Columns
// beyond those wanted make it converge sooner.
void leading_eigenvectors(const Eigenproblem *problem, Matrix *basis);
