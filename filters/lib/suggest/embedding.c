#include "suggest/embedding.h"

#include "algebra/dense.h"
#include "base/memory.h"
#include "base/random.h"
#include "base/threads.h"
#include "suggest/lanes.h"

#include <stdlib.h>

// The subspace is wider than what is kept of it, so that this part converges in a few passes.
enum { WIDTH = 48, PASSES = 3 };

// Single precision halves the memory traffic, which is all that a sparse product waits for.
typedef struct {
    Lanes of[WIDTH / LANES];
} Vector;

VECTORISED static void multiply_row(const Company *company, size_t x, const Vector *vectors,
                                    double *product)
{
    enum { AHEAD = 8 };
    const Companion *row = company->companions;
    size_t end = company->positive_end[x];
    Vector sum = {0};
    for (size_t e = company->start[x]; e < end; e++) {
        const Vector *soon = &vectors[row[MIN(e + AHEAD, end - 1)].other];
        for (size_t k = 0; k < LENGTH(sum.of); k += 2)
            __builtin_prefetch(&soon->of[k]);
        add_scaled(sum.of, row[e].pmi, vectors[row[e].other].of, LENGTH(sum.of));
    }
    for (size_t k = 0; k < WIDTH; k++)
        product[k] = sum.of[k / LANES][k % LANES];
}

// `dense` has at most WIDTH columns, and the product has just that many.
static Matrix multiply(const Company *company, const Matrix *dense)
{
    Vector *vectors = allocate_aligned(dense->rows, sizeof *vectors);
    for (size_t x = 0; x < dense->rows; x++)
        for (size_t k = 0; k < dense->columns; k++)
            vectors[x].of[k / LANES][k % LANES] = (float)matrix_row(dense, x)[k];
    Matrix product = matrix_new(dense->rows, WIDTH);
#pragma omp parallel for schedule(dynamic, 64)
    for (size_t x = 0; x < dense->rows; x++)
        multiply_row(company, x, vectors, matrix_row(&product, x));
    free(vectors);
    return product;
}

// The left singular vectors of a tall matrix. Those past its rank are 0.
static Matrix singular_vectors(const Matrix *tall, double *singular)
{
    Matrix gram = matrix_product(tall, TRANSPOSED, tall, AS_IS), rotation;
    double *squares = symmetric_eigen(&gram, WIDTH, &rotation);
    for (size_t k = 0; k < WIDTH; k++) {
        singular[k] = squares[k] > 1e-10 * squares[0] ? sqrt(squares[k]) : 0;
        for (size_t row = 0; row < WIDTH; row++)
            matrix_row(&rotation, row)[k] *= singular[k] > 0 ? 1 / singular[k] : 0;
    }
    Matrix vectors = matrix_product(tall, AS_IS, &rotation, AS_IS);
    matrix_free(&gram);
    matrix_free(&rotation);
    free(squares);
    return vectors;
}

// The first columns, each times its factor if there are any, with rows scaled to unit length.
static Matrix unit_rows(const Matrix *vectors, size_t columns, const double *factors)
{
    Matrix unit = matrix_new(vectors->rows, columns);
    for (size_t x = 0; x < unit.rows; x++) {
        double *row = matrix_row(&unit, x), squares = 0;
        for (size_t k = 0; k < columns; k++) {
            row[k] = matrix_row(vectors, x)[k] * (factors ? factors[k] : 1);
            squares += row[k] * row[k];
        }
        for (size_t k = 0; k < columns && squares > 0; k++)
            row[k] /= sqrt(squares);
    }
    return unit;
}

Embedding embed(const Company *company)
{
    Matrix basis = matrix_new(company->size, WIDTH);
    Random random = random_stream(0, 0);
    for (size_t cell = 0; cell < basis.rows * WIDTH; cell++)
        basis.values[cell] = random_uniform(&random) - 0.5;

    double singular[WIDTH], roots[WIDTH];
    for (size_t pass = 0; pass < PASSES; pass++) {
        Matrix product = multiply(company, &basis);
        matrix_free(&basis);
        basis = singular_vectors(&product, singular);
        matrix_free(&product);
    }
    for (size_t k = 0; k < WIDTH; k++)
        roots[k] = sqrt(singular[k]);

    Matrix fine = unit_rows(&basis, SMOOTH_DIMENSIONS, singular);
    Matrix sums = multiply(company, &fine);
    Embedding embedding = {unit_rows(&basis, COARSE_DIMENSIONS, roots),
                           unit_rows(&sums, SMOOTH_DIMENSIONS, NULL)};
    matrix_free(&basis);
    matrix_free(&fine);
    matrix_free(&sums);
    return embedding;
}

void embedding_free(Embedding *embedding)
{
    matrix_free(&embedding->coarse);
    matrix_free(&embedding->smooth);
}
