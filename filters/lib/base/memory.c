#include "base/memory.h"

#include "base/messages.h"
#include "base/text.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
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

// The least of `limit` and what this file holds in a cgroup's folder and those above it.
static size_t cgroup_limit(const char *root, char *group, const char *file, size_t limit)
{
    for (char *end = strchr(group, '\0'); end; end = strrchr(group, '/')) {
        *end = '\0';
        char *path = format_string("%s%s/%s", root, group, file), value[32];
        FILE *stream = fopen(path, "r");
        if (stream && fgets(value, sizeof value, stream)) {
            size_t bytes = strtoull(value, NULL, 10); // 0 for "max"
            limit = bytes ? MIN(limit, bytes) : limit;
        }
        if (stream)
            fclose(stream);
        free(path);
    }
    return limit;
}

size_t memory_available(void)
{
    size_t limit = (size_t)sysconf(_SC_PHYS_PAGES) * (size_t)sysconf(_SC_PAGESIZE);
    struct rlimit address_space;
    if (getrlimit(RLIMIT_AS, &address_space) == 0)
        limit = MIN(limit, address_space.rlim_cur / 2); // arrays reserve up to twice what they use

    FILE *groups = fopen("/proc/self/cgroup", "r");
    if (!groups)
        return limit;
    for (char line[4096]; fgets(line, sizeof line, groups);) {
        line[strcspn(line, "\n")] = '\0';
        char *group = strchr(line, '/');
        if (group && text_starts_with(text_of(line), "0::"))
            limit = cgroup_limit("/sys/fs/cgroup", group, "memory.max", limit);
        else if (group && strstr(line, ":memory:"))
            limit = cgroup_limit("/sys/fs/cgroup/memory", group, "memory.limit_in_bytes", limit);
    }
    fclose(groups);
    return limit;
}

void return_memory_promptly(void)
{
#ifdef __GLIBC__
    mallopt(M_MMAP_THRESHOLD, 1 << 18);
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
