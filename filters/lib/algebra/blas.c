#include "algebra/blas.h"

#include "base/messages.h"

#include <omp.h>
#include <pthread.h>

static int build; // OPENBLAS_SEQUENTIAL, OPENBLAS_THREAD or OPENBLAS_OPENMP
static pthread_mutex_t buffers = PTHREAD_MUTEX_INITIALIZER;
static _Thread_local bool holds_buffers;
static _Thread_local int threads_outside;

// The OpenMP build is left alone: it would pass the 1 on to all of the program's loops.
__attribute__((constructor)) static void keep_to_one_thread(void)
{
    build = openblas_get_parallel();
    if (build == OPENBLAS_THREAD)
        openblas_set_num_threads(1);
}

void blas_enter(bool uses_buffers)
{
    if (build == OPENBLAS_OPENMP) {
        // It asks OpenMP at each call how many threads to use. The setting is this task's own.
        threads_outside = omp_get_max_threads();
        omp_set_num_threads(1);
    } else if (build == OPENBLAS_SEQUENTIAL && uses_buffers) {
        pthread_mutex_lock(&buffers);
        holds_buffers = true;
    }
}

double blas_leave(double result)
{
    if (build == OPENBLAS_OPENMP) {
        omp_set_num_threads(threads_outside);
    } else if (build == OPENBLAS_SEQUENTIAL && holds_buffers) {
        holds_buffers = false;
        pthread_mutex_unlock(&buffers);
    }
    return result;
}

bool lapack_leave(lapack_int status)
{
    blas_leave(0);
    if (status == LAPACK_WORK_MEMORY_ERROR || status == LAPACK_TRANSPOSE_MEMORY_ERROR)
        fail("out of memory; use a smaller matrix");
    // LAPACKE also calls a matrix that holds a NaN a bad argument.
    if (status < 0)
        fail("a matrix cannot be decomposed (LAPACK status %d); scale its values nearer to 1",
             (int)status);
    return status == 0;
}
