// Allocation that ends the program with a clear error instead of returning NULL.
// Everything here is released with free().
#pragma once

#include <stddef.h>

#define LENGTH(array) (sizeof(array) / sizeof *(array))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

// Zeroed. Large blocks are put on huge pages.
__attribute__((malloc, returns_nonnull)) void *allocate(size_t count, size_t size);
// The same, starting on a cache line, for vector code.
__attribute__((malloc, returns_nonnull)) void *allocate_aligned(size_t count, size_t size);
// What is added is not zeroed.
__attribute__((returns_nonnull)) void *reallocate(void *block, size_t count, size_t size);
// Returns the array with room for `needed` elements, at least doubling *capacity if it must grow.
__attribute__((returns_nonnull)) void *grow(void *array, size_t *capacity, size_t needed,
                                            size_t size);

// The bytes of memory that this machine, or this process's cgroup, has.
size_t memory_available(void);
// Makes free() hand large blocks back at once, which costs time but lets a budget be kept.
void return_memory_promptly(void);
// The opposite, for a run of large working arrays: the kernel need not clear fresh pages for each.
void reuse_memory(void);

// A fresh huge page takes long to clear. A thread that appends to an array while others wait for it
// says so with expect_more(), and calls prepare_memory() once they no longer do.
void expect_more(const void *array, size_t used_before, size_t used, size_t capacity);
void prepare_memory(void);
