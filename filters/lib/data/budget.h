// How much of a memory budget is left for sorting records.
#pragma once

#include "base/memory.h"
#include "base/names.h"
#include "base/threads.h"

// What the program and each thread's buffers take, and what counting and writing keep for an item.
enum { BASE_BYTES = 4 << 20, THREAD_BYTES = 4 << 20, ITEM_BYTES = 48, ITEM_THREAD_BYTES = 4 };

static inline size_t unavoidable_memory(const Names *items, const Names *lists, size_t columns)
{
    size_t each_item = ITEM_BYTES + thread_count() * (ITEM_THREAD_BYTES + 8 * columns);
    return BASE_BYTES + thread_count() * THREAD_BYTES + names_count(items) * each_item +
           names_size(items) + (lists ? names_size(lists) : 0);
}

// Even a budget that cannot be kept leaves something to work with.
static inline size_t memory_left(size_t budget, size_t unavoidable)
{
    return MAX(budget - MIN(budget, unavoidable), MIN(budget / 4, 2 << 20));
}
