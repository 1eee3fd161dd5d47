// Which categories each item has.
#pragma once

#include "data/matrix.h"

typedef struct {
    const Names *items;
    const Names *categories; // by number of items, largest first, then by bytes
    size_t *sizes;           // each category's number of items
    size_t *start;           // item i has category[start[i]] up to category[start[i + 1] - 1]
    uint32_t *category;      // ascending for each item
} Labels;

static inline size_t labels_count(const Labels *labels, size_t item)
{
    return labels->start[item + 1] - labels->start[item];
}

static inline const uint32_t *labels_of(const Labels *labels, size_t item)
{
    return labels->category + labels->start[item];
}

bool labels_has(const Labels *labels, size_t item, size_t category);
// Items by categories: 1 where the item has the category, else 0.
Matrix labels_matrix(const Labels *labels);

// Builds labels from `item << 32 | category` entries, which it reorders and which may repeat.
// Categories with fewer than min_size items are dropped.
Labels labels_from_entries(const Names *items, const Names *categories, uint64_t *entries,
                           size_t count, size_t min_size);
// Drops all but the first `count` categories.
void keep_largest_categories(Labels *labels, size_t count);
