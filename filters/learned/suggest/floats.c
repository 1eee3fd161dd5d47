#include "learned/suggest/floats.h"

#include "algebra/blas.h"
#include "base/memory.h"
#include "base/messages.h"

#include <math.h>
#include <stdlib.h>

enum { PIECE = 256, PARTIAL_SUMS = 16, PARALLEL_FLOPS = 1 << 24 };

Floats floats_new(size_t rows, size_t columns)
{
    size_t stride = (columns + FLOAT_LANES - 1) / FLOAT_LANES * FLOAT_LANES;
    return (Floats){rows, columns, stride, allocate_aligned(rows * stride, sizeof(float))};
}

void floats_normalise(Floats *matrix)
{
    for (size_t i = 0; i < matrix->rows; i++) {
        float *row = floats_row(matrix, i), squares = floats_dot(row, row, matrix->stride);
        float scale = squares > 0 ? 1 / sqrtf(squares) : 0;
        for (size_t k = 0; k < matrix->stride; k++)
            row[k] *= scale;
    }
}

static Floats floats_of(const Matrix *matrix)
{
    Floats copy = floats_new(matrix->rows, matrix->columns);
    for (size_t i = 0; i < copy.rows; i++)
        for (size_t k = 0; k < copy.columns; k++)
            floats_row(&copy, i)[k] = (float)matrix_row(matrix, i)[k];
    return copy;
}

static bool is_worth_threads(const Floats *tall, size_t columns)
{
    return tall->rows * tall->columns * columns > PARALLEL_FLOPS;
}

Floats floats_times(const Floats *tall, const Matrix *small)
{
    Floats right = floats_of(small), product = floats_new(tall->rows, small->columns);
#pragma omp parallel for schedule(dynamic) if (is_worth_threads(tall, small->columns))
    for (size_t first = 0; first < tall->rows; first += PIECE)
        BLAS(cblas_sgemm(CblasRowMajor, CblasNoTrans, CblasNoTrans,
                         (int)MIN(PIECE, tall->rows - first), (int)right.columns, (int)right.rows,
                         1, floats_row(tall, first), (int)tall->stride, right.values,
                         (int)right.stride, 0, floats_row(&product, first), (int)product.stride));
    free(right.values);
    return product;
}

// Adds the rows from `first` to `end` - 1 to the lower triangle of the sum. Each piece is summed in
// single precision, and the pieces in double.
static void add_to_gram(const Floats *tall, const float *weights, size_t first, size_t end,
                        double *sum)
{
    size_t width = tall->columns, stride = tall->stride;
    Floats piece = floats_new(PIECE, width), square = floats_new(width, width);
    while (first < end) {
        size_t count = 0;
        for (; first < end && count < PIECE; first++) {
            float root = weights ? sqrtf(weights[first]) : 1, *scaled = floats_row(&piece, count);
            const float *row = floats_row(tall, first);
            for (size_t k = 0; k < stride; k++)
                scaled[k] = root * row[k];
            count += root > 0;
        }
        BLAS(cblas_ssyrk(CblasRowMajor, CblasLower, CblasTrans, (int)width, (int)count, 1,
                         piece.values, (int)stride, 0, square.values, (int)stride));
        for (size_t i = 0; i < width; i++)
            for (size_t k = 0; k <= i; k++)
                sum[i * width + k] += floats_row(&square, i)[k];
    }
    free(piece.values);
    free(square.values);
}

Matrix floats_gram(const Floats *tall, const float *weights)
{
    size_t width = tall->columns, parts = MIN(tall->rows * width / (1 << 19) + 1, PARTIAL_SUMS);
    Matrix sums = matrix_new(parts, width * width), gram = matrix_new(width, width);
#pragma omp parallel for schedule(dynamic) if (parts > 1)
    for (size_t part = 0; part < parts; part++)
        add_to_gram(tall, weights, tall->rows * part / parts, tall->rows * (part + 1) / parts,
                    matrix_row(&sums, part));
    for (size_t part = 0; part < parts; part++)
        for (size_t i = 0; i < width; i++)
            for (size_t k = 0; k <= i; k++)
                matrix_row(&gram, k)[i] = matrix_row(&gram, i)[k] +=
                    matrix_row(&sums, part)[i * width + k];
    matrix_free(&sums);
    return gram;
}

void floats_whiten(Floats *tall, Matrix *metric)
{
    // With metric = L L', each row x becomes inverse(L) x. LAPACK reads column by column, so its
    // lower triangle is the upper one here, and is transposed as the product needs it.
    int width = (int)tall->columns;
    if (!LAPACK(LAPACKE_dpotrf(LAPACK_COL_MAJOR, 'L', width, metric->values, width)) ||
        !LAPACK(LAPACKE_dtrtri(LAPACK_COL_MAJOR, 'L', 'N', width, metric->values, width)))
        fail("the weights are too uneven to learn from; even them out with kin-weigh");
    Floats triangle = floats_of(metric);
#pragma omp parallel for schedule(dynamic) if (is_worth_threads(tall, tall->columns))
    for (size_t first = 0; first < tall->rows; first += PIECE)
        BLAS(cblas_strmm(CblasRowMajor, CblasRight, CblasUpper, CblasNoTrans, CblasNonUnit,
                         (int)MIN(PIECE, tall->rows - first), width, 1, triangle.values,
                         (int)triangle.stride, floats_row(tall, first), (int)tall->stride));
    free(triangle.values);
}
