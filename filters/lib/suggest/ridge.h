// Kernel ridge regression with exact leave-one-out predictions, in single precision.
// A kernel is a square table of which the cells on and below the diagonal count.
#pragma once

#include <stdbool.h>
#include <stddef.h>

// An estimate, from above, of the kernel's lowest eigenvalue.
float lowest_eigenvalue(const float *kernel, size_t size);

// Solves kernel * coefficients = targets, where the ridge is already on the diagonal, and predicts
// each row of the targets from the others. These three tables have `size` rows of `width` cells.
// Destroys the kernel. False if it is not positive definite.
bool solve_ridge(float *kernel, size_t size, const float *targets, size_t width,
                 float *coefficients, float *left_out);
