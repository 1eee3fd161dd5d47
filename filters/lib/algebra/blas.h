// The one way to OpenBLAS and LAPACKE. Wrap every call in one of the macros below: it then runs on
// the calling thread alone, so its result does not depend on the number of threads, and it is safe
// in a parallel loop with the serial, the pthread and the OpenMP build of OpenBLAS.
#pragma once

#include <cblas.h>
#include <lapacke.h>
#include <stdbool.h>

// A routine that takes a matrix. The serial build's share one unguarded pool of buffers, so there
// they take turns.
#define BLAS(call) (blas_enter(true), (call), (void)blas_leave(0))
// A routine that takes only vectors needs no buffer, and never waits. The second has a value.
#define BLAS_VECTOR(call) (blas_enter(false), (call), (void)blas_leave(0))
#define BLAS_NUMBER(call) (blas_enter(false), blas_leave(call))
// Ends the program on a bad argument or a lack of memory. False if the routine fails on this
// matrix, as a Cholesky factorisation does on one that is not positive definite.
#define LAPACK(call) (blas_enter(true), lapack_leave(call))

void blas_enter(bool uses_buffers);
double blas_leave(double result);
__attribute__((warn_unused_result)) bool lapack_leave(lapack_int status);
