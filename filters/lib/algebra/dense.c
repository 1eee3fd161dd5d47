#include "algebra/dense.h"

#include "algebra/blas.h"
#include "base/memory.h"
#include "base/messages.h"

#include <stdlib.h>

enum { PIECE = 256, MOST_PARTIAL_SUMS = 16, PARALLEL_FLOPS = 1 << 22 };

static void require_decomposed(bool is_decomposed)
{
    if (!is_decomposed)
        fail("a matrix cannot be decomposed; scale its values nearer to 1");
}

// A factor of a product, as the product sees it.
typedef struct {
    const double *values;
    size_t rows, columns;
    size_t row_step, column_step;
    int stride;
    CBLAS_TRANSPOSE orientation;
} Factor;

static Factor factor_of(const Matrix *m, Orientation as)
{
    int stride = (int)m->columns;
    return as == AS_IS
               ? (Factor){m->values, m->rows, m->columns, m->columns, 1, stride, CblasNoTrans}
               : (Factor){m->values, m->columns, m->rows, 1, m->columns, stride, CblasTrans};
}

// Some rows of the product, summed over some of the inner dimension.
static void multiply_piece(Factor a, Factor b, size_t row, size_t rows, size_t inner, size_t inners,
                           double *out)
{
    BLAS(cblas_dgemm(CblasRowMajor, a.orientation, b.orientation, (int)rows, (int)b.columns,
                     (int)inners, 1, a.values + row * a.row_step + inner * a.column_step, a.stride,
                     b.values + inner * b.row_step, b.stride, 0, out, (int)b.columns));
}

// For a small product of long factors, whose rows are too few to share out.
static void multiply_by_partial_sums(Factor a, Factor b, Matrix *product)
{
    size_t cells = product->rows * product->columns;
    double *sums = allocate(MOST_PARTIAL_SUMS * cells, sizeof *sums);
#pragma omp parallel for schedule(dynamic)
    for (size_t part = 0; part < MOST_PARTIAL_SUMS; part++) {
        size_t start = a.columns * part / MOST_PARTIAL_SUMS;
        size_t end = a.columns * (part + 1) / MOST_PARTIAL_SUMS;
        multiply_piece(a, b, 0, a.rows, start, end - start, sums + part * cells);
    }
    for (size_t part = 0; part < MOST_PARTIAL_SUMS; part++)
        for (size_t cell = 0; cell < cells; cell++)
            product->values[cell] += sums[part * cells + cell];
    free(sums);
}

Matrix matrix_product(const Matrix *a, Orientation a_as, const Matrix *b, Orientation b_as)
{
    Factor left = factor_of(a, a_as), right = factor_of(b, b_as);
    Matrix product = matrix_new(left.rows, right.columns);
    double flops = (double)left.rows * (double)left.columns * (double)right.columns;
    if (flops == 0)
        return product;

    if (flops < PARALLEL_FLOPS) {
        multiply_piece(left, right, 0, left.rows, 0, left.columns, product.values);
    } else if (left.rows <= PIECE && left.columns >= MOST_PARTIAL_SUMS * right.columns) {
        multiply_by_partial_sums(left, right, &product);
    } else {
#pragma omp parallel for schedule(dynamic)
        for (size_t row = 0; row < left.rows; row += PIECE)
            multiply_piece(left, right, row, MIN(PIECE, left.rows - row), 0, left.columns,
                           matrix_row(&product, row));
    }
    return product;
}

double *symmetric_eigen(const Matrix *symmetric, size_t count, Matrix *vectors)
{
    size_t size = symmetric->rows;
    lapack_int n = (lapack_int)size, found = 0;
    double *work = allocate(size * size, sizeof *work);
    double *ascending = allocate(size, sizeof *ascending);
    double *columns = allocate(size * count, sizeof *columns);
    lapack_int *support = allocate(2 * size, sizeof *support);
    memcpy(work, symmetric->values, size * size * sizeof *work);
    if (count > 0)
        require_decomposed(LAPACK(LAPACKE_dsyevr(LAPACK_COL_MAJOR, 'V', 'I', 'L', n, work, n, 0, 0,
                                                 n - (lapack_int)count + 1, n, 0, &found, ascending,
                                                 columns, n, support)));

    double *values = allocate(count, sizeof *values);
    *vectors = matrix_new(size, count);
    for (size_t k = 0; k < count; k++) {
        values[k] = ascending[count - 1 - k];
        for (size_t row = 0; row < size; row++)
            matrix_row(vectors, row)[k] = columns[(count - 1 - k) * size + row];
    }
    free(work);
    free(ascending);
    free(columns);
    free(support);
    return values;
}

bool cholesky_solve(Matrix *symmetric, Matrix *sides)
{
    // LAPACK reads column by column, so it sees sides transposed and solves x' L L' = sides'.
    int n = (int)symmetric->rows, count = (int)sides->columns;
    if (n == 0 || count == 0)
        return true;
    if (!LAPACK(LAPACKE_dpotrf(LAPACK_COL_MAJOR, 'L', n, symmetric->values, n)))
        return false;
    BLAS(cblas_dtrsm(CblasColMajor, CblasRight, CblasLower, CblasTrans, CblasNonUnit, count, n, 1,
                     symmetric->values, n, sides->values, count));
    BLAS(cblas_dtrsm(CblasColMajor, CblasRight, CblasLower, CblasNoTrans, CblasNonUnit, count, n, 1,
                     symmetric->values, n, sides->values, count));
    return true;
}

void orthonormalise(Matrix *matrix)
{
    lapack_int rows = (lapack_int)matrix->rows, columns = (lapack_int)matrix->columns;
    if (columns == 0)
        return;
    double *reflectors = allocate(matrix->columns, sizeof *reflectors);
    double *values = matrix->values;
    require_decomposed(
        LAPACK(LAPACKE_dgeqrf(LAPACK_ROW_MAJOR, rows, columns, values, columns, reflectors)));
    require_decomposed(LAPACK(
        LAPACKE_dorgqr(LAPACK_ROW_MAJOR, rows, columns, columns, values, columns, reflectors)));
    free(reflectors);
}
