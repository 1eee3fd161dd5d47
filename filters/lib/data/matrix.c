#include "data/matrix.h"

#include "base/limits.h"
#include "base/memory.h"
#include "base/messages.h"

#include <inttypes.h>
#include <stdlib.h>

void require_matrix_size(size_t rows, size_t columns)
{
    if (columns > 0 && rows > MAX_MATRIX_CELLS / columns)
        fail("a matrix of %zu rows and %zu columns is past the limit of %" PRIu64
             " cells; use fewer items or categories",
             rows, columns, MAX_MATRIX_CELLS);
}

Matrix matrix_new(size_t rows, size_t columns)
{
    require_matrix_size(rows, columns);
    return (Matrix){rows, columns, .values = allocate(rows * columns, sizeof(double))};
}

Matrix matrix_named(const Names *row_names, const Names *column_names)
{
    return matrix_like(&(Matrix){names_count(row_names), names_count(column_names), NULL, row_names,
                                 column_names, "item"});
}

Matrix matrix_like(const Matrix *other)
{
    Matrix matrix = *other;
    matrix.values = matrix_new(other->rows, other->columns).values;
    return matrix;
}

Matrix matrix_transposed(const Matrix *matrix)
{
    enum { BAND = 16 }; // rows at a time, so that each write fills whole cache lines
    Matrix turned = matrix_like(&(Matrix){matrix->columns, matrix->rows, NULL, matrix->column_names,
                                          matrix->row_names, matrix->id_header});
    for (size_t first = 0; first < matrix->rows; first += BAND)
        for (size_t column = 0; column < matrix->columns; column++)
            for (size_t row = first; row < MIN(first + BAND, matrix->rows); row++)
                matrix_row(&turned, column)[row] = matrix_row(matrix, row)[column];
    return turned;
}

void matrix_free(Matrix *matrix)
{
    free(matrix->values);
    matrix->values = NULL;
}
