#include "suggest/ridge.h"

#include "base/memory.h"
#include "base/random.h"

#include <cblas.h>
#include <lapacke.h>
#include <stdlib.h>
#include <string.h>

enum { LANCZOS_STEPS = 16, SMALL_TRIANGLE = 32 };

float lowest_eigenvalue(const float *kernel, size_t size)
{
    int n = (int)size, steps = 0;
    float *current = allocate(size, sizeof *current), *other = allocate(size, sizeof *other);
    Random random = random_stream(0, 0);
    for (size_t i = 0; i < size; i++)
        current[i] = (float)random_normal(&random);

    // Lanczos's recurrence. `other` holds the previous vector until it becomes the next.
    float diagonal[LANCZOS_STEPS] = {0}, beside[LANCZOS_STEPS] = {0};
    float length = cblas_snrm2(n, current, 1);
    while (steps < MIN(n, LANCZOS_STEPS) && length > 1e-6F) {
        cblas_sscal(n, 1 / length, current, 1);
        cblas_ssymv(CblasRowMajor, CblasLower, n, 1, kernel, n, current, 1, -length, other, 1);
        diagonal[steps] = cblas_sdot(n, current, 1, other, 1);
        cblas_saxpy(n, -diagonal[steps], current, 1, other, 1);
        length = beside[steps++] = cblas_snrm2(n, other, 1);
        cblas_sswap(n, current, 1, other, 1);
    }
    LAPACKE_ssterf(steps, diagonal, beside);
    free(current);
    free(other);
    return diagonal[0];
}

// Replaces a lower triangle with the inverse of its Cholesky factor. Halving turns nearly all of it
// into products, which OpenBLAS does much faster than the solves in LAPACK's own routines.
static bool invert_factor(float *corner, int size, int stride)
{
    // To LAPACK, which reads column by column, the lower triangle is the upper one.
    if (size <= SMALL_TRIANGLE)
        return LAPACKE_spotrf_work(LAPACK_COL_MAJOR, 'U', size, corner, stride) == 0 &&
               LAPACKE_strtri_work(LAPACK_COL_MAJOR, 'U', 'N', size, corner, stride) == 0;

    int first = size / 2, second = size - first;
    float *below = corner + (ptrdiff_t)first * stride, *rest = below + first;
    if (!invert_factor(corner, first, stride))
        return false;
    cblas_strmm(CblasRowMajor, CblasRight, CblasLower, CblasTrans, CblasNonUnit, second, first, 1,
                corner, stride, below, stride);
    cblas_ssyrk(CblasRowMajor, CblasLower, CblasNoTrans, second, first, -1, below, stride, 1, rest,
                stride);
    if (!invert_factor(rest, second, stride))
        return false;
    cblas_strmm(CblasRowMajor, CblasRight, CblasLower, CblasNoTrans, CblasNonUnit, second, first, 1,
                corner, stride, below, stride);
    cblas_strmm(CblasRowMajor, CblasLeft, CblasLower, CblasNoTrans, CblasNonUnit, second, first, -1,
                rest, stride, below, stride);
    return true;
}

bool solve_ridge(float *kernel, size_t size, const float *targets, size_t width,
                 float *coefficients, float *left_out)
{
    int n = (int)size, sides = (int)width;
    if (!invert_factor(kernel, n, n))
        return false;

    // It now holds a triangle T, and the kernel's inverse is T' T.
    memcpy(coefficients, targets, size * width * sizeof *targets);
    cblas_strmm(CblasRowMajor, CblasLeft, CblasLower, CblasNoTrans, CblasNonUnit, n, sides, 1,
                kernel, n, coefficients, sides);
    cblas_strmm(CblasRowMajor, CblasLeft, CblasLower, CblasTrans, CblasNonUnit, n, sides, 1, kernel,
                n, coefficients, sides);

    // A row's error when left out is its coefficient over the inverse's diagonal.
    float *diagonal = allocate(size, sizeof *diagonal);
    for (size_t row = 0; row < size; row++)
        for (size_t i = 0; i <= row; i++)
            diagonal[i] += kernel[row * size + i] * kernel[row * size + i];
    for (size_t row = 0; row < size; row++)
        for (size_t cell = row * width; cell < (row + 1) * width; cell++)
            left_out[cell] = targets[cell] - coefficients[cell] / diagonal[row];
    free(diagonal);
    return true;
}
