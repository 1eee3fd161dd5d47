// Parallel loops are OpenMP's. No result may depend on the number of threads: split work into
// pieces of a fixed size and add their sums in order, never with a floating-point reduction clause.
#pragma once

#include <pthread.h>
#include <stddef.h>

// Compiles a function for AVX2 and FMA as well, and picks at run time. Use it on static functions
// that hold the inner loop, not on ones that hold an OpenMP region. Only GCC 12 and later can name
// the two as one target; other compilers get AVX2 alone.
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__) && __GNUC__ >= 12
#define VECTORISED __attribute__((target_clones("arch=x86-64-v3", "default")))
#elif defined(__x86_64__) && defined(__GLIBC__)
#define VECTORISED __attribute__((target_clones("avx2", "default")))
#else
#define VECTORISED
#endif

// For a function that is compiled anew for each caller: for its constants and its instruction set.
#define INLINED __attribute__((always_inline)) static inline

// 0 means one for each core, within a container's quota, unless OMP_NUM_THREADS is set.
void use_threads(size_t count);
size_t thread_count(void);
// From 0 to thread_count() - 1.
size_t thread_index(void);

// Lets numbered tasks that run in parallel do one step in order. Unlike OpenMP's ordered clause,
// a waiting thread sleeps, which leaves its core to the other stages of a pipeline.
typedef struct {
    pthread_mutex_t lock;
    pthread_cond_t changed;
    size_t current;
} Turns;

#define TURNS_START ((Turns){PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER, 0})

// Returns once every earlier task has passed its turn on. A task may call it again.
void turn_await(Turns *turns, size_t task);
void turn_pass(Turns *turns);
