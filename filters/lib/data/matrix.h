// A dense table of numbers with named rows and columns. NAN stands for NA.
#pragma once

#include "base/names.h"

typedef struct {
    size_t rows, columns;
    double *values; // row by row
    // Names are shared between matrices and live until the program ends. NULL in a working matrix.
    const Names *row_names, *column_names;
    const char *id_header; // the name of the id column
} Matrix;

// Fails past MAX_MATRIX_CELLS.
void require_matrix_size(size_t rows, size_t columns);

// All zeros, without names.
Matrix matrix_new(size_t rows, size_t columns);
// All zeros, with "item" as its id header.
Matrix matrix_named(const Names *row_names, const Names *column_names);
// All zeros, with the shape and names of another.
Matrix matrix_like(const Matrix *other);
Matrix matrix_transposed(const Matrix *matrix);
void matrix_free(Matrix *matrix);

static inline double *matrix_row(const Matrix *matrix, size_t row)
{
    return matrix->values + row * matrix->columns;
}
