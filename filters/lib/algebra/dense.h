// Dense algebra, through OpenBLAS and LAPACKE. Each call of theirs runs on one thread, and large
// products are cut into pieces by their shape alone, so no result depends on the number of threads.
// All of these may be called from inside a parallel loop.
#pragma once

#include "data/matrix.h"

typedef enum { AS_IS, TRANSPOSED } Orientation;

// a times b, each as it is or transposed. The result has no names.
Matrix matrix_product(const Matrix *a, Orientation a_as, const Matrix *b, Orientation b_as);

// The `count` largest eigenvalues of a symmetric matrix, largest first, as a new array. *vectors
// becomes a new matrix with their unit eigenvectors as its columns.
double *symmetric_eigen(const Matrix *symmetric, size_t count, Matrix *vectors);

// Solves symmetric * x = sides for each column of `sides`, which becomes x. Destroys `symmetric`.
// False if that is not positive definite.
bool cholesky_solve(Matrix *symmetric, Matrix *sides);

// Replaces the columns, of which there are no more than rows, with an orthonormal basis that spans
// them. Dependent columns are allowed.
void orthonormalise(Matrix *matrix);
