#include "base/memory.h"

#include "base/cgroup.h"
#include "base/messages.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

enum { CACHE_LINE = 64, HUGE_PAGE = 2 << 20 };

static size_t bytes_for(size_t count, size_t size)
{
    size_t bytes = 0;
    if (__builtin_mul_overflow(count, size, &bytes) || bytes > PTRDIFF_MAX)
        fail("out of memory; use a smaller input");
    return MAX(bytes, 1);
}

static void *checked(void *block, size_t bytes)
{
    if (!block)
        fail("out of memory when asking for %zu MB more; use a smaller input or a larger machine",
             (bytes >> 20) + 1);
#ifdef MADV_HUGEPAGE
    // Advising whole pages keeps the block in one mapping, which realloc can move without a copy.
    if (bytes >= 2 * (size_t)HUGE_PAGE) {
        size_t lead = (uintptr_t)block % (size_t)sysconf(_SC_PAGESIZE);
        madvise((char *)block - lead, lead + bytes + sizeof(size_t), MADV_HUGEPAGE);
    }
#endif
    return block;
}

void *allocate(size_t count, size_t size)
{
    size_t bytes = bytes_for(count, size);
    return checked(calloc(1, bytes), bytes);
}

void *allocate_aligned(size_t count, size_t size)
{
    size_t bytes = (bytes_for(count, size) + CACHE_LINE - 1) / CACHE_LINE * CACHE_LINE;
    return memset(checked(aligned_alloc(CACHE_LINE, bytes), bytes), 0, bytes);
}

void *reallocate(void *block, size_t count, size_t size)
{
    size_t bytes = bytes_for(count, size);
    return checked(realloc(block, bytes), bytes);
}

void *grow(void *array, size_t *capacity, size_t needed, size_t size)
{
    if (array && needed <= *capacity)
        return array;
    *capacity = MAX(needed, 2 * *capacity);
    // The kernel puts a mapping of whole huge pages on their boundary, where moving it keeps them.
    size_t bytes = bytes_for(*capacity, size);
    if (bytes >= 2 * (size_t)HUGE_PAGE)
        bytes = (bytes / HUGE_PAGE + 1) * HUGE_PAGE - CACHE_LINE;
    return reallocate(array, MAX(bytes, *capacity * size), 1);
}

size_t memory_available(void)
{
    size_t limit = (size_t)sysconf(_SC_PHYS_PAGES) * (size_t)sysconf(_SC_PAGESIZE);
    struct rlimit address_space;
    if (getrlimit(RLIMIT_AS, &address_space) == 0)
        limit = MIN(limit, address_space.rlim_cur / 2); // arrays reserve up to twice what they use
    double allowed = cgroup_memory("");
    return allowed < (double)limit ? (size_t)allowed : limit;
}

void return_memory_promptly(void)
{
#ifdef __GLIBC__
    mallopt(M_MMAP_THRESHOLD, 1 << 18);
#endif
}

void reuse_memory(void)
{
#ifdef __GLIBC__
    mallopt(M_MMAP_MAX, 0);
    mallopt(M_TRIM_THRESHOLD, -1);
#endif
}

static _Thread_local const char *expected_page;

void expect_more(const void *array, size_t used_before, size_t used, size_t capacity)
{
    size_t lead = (uintptr_t)array % HUGE_PAGE, page = (lead + used) / HUGE_PAGE;
    if (page > (lead + used_before) / HUGE_PAGE && (page + 3) * HUGE_PAGE <= lead + capacity)
        expected_page = (const char *)array + (page + 2) * HUGE_PAGE - lead;
}

void prepare_memory(void)
{
#ifdef MADV_POPULATE_WRITE
    // It changes no byte, so it does no harm if the array has moved meanwhile.
    if (expected_page)
        madvise((void *)expected_page, HUGE_PAGE, MADV_POPULATE_WRITE);
#endif
    expected_page = NULL;
}
