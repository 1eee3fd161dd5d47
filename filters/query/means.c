#include "query/means.h"

#include "base/memory.h"

#include <math.h>
#include <stdlib.h>

Matrix category_means(const Matrix *matrix, const Labels *labels)
{
    Matrix means = matrix_named(labels->categories, matrix->column_names);
    means.id_header = "category";
    size_t columns = means.columns, cells = means.rows * columns;
    // The wider sums do not overflow, and give the mean of equal values as that value.
    long double *sums = allocate(cells, sizeof *sums);
    uint32_t *counts = allocate(cells, sizeof *counts);
    for (size_t row = 0; row < matrix->rows; row++) {
        const double *values = matrix_row(matrix, row);
        for (size_t k = 0; k < labels_count(labels, row); k++) {
            size_t start = labels_of(labels, row)[k] * columns;
            for (size_t column = 0; column < columns; column++) {
                if (!isnan(values[column])) {
                    sums[start + column] += values[column];
                    counts[start + column]++;
                }
            }
        }
    }
    for (size_t cell = 0; cell < cells; cell++)
        means.values[cell] = counts[cell] ? (double)(sums[cell] / counts[cell]) : NAN;
    free(sums);
    free(counts);
    return means;
}
