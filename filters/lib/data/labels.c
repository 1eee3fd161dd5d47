#include "data/labels.h"

#include "base/memory.h"
#include "base/sort.h"
#include "data/item_sets.h"

#include <stdlib.h>

bool labels_has(const Labels *labels, size_t item, size_t category)
{
    for (size_t i = 0; i < labels_count(labels, item); i++)
        if (labels_of(labels, item)[i] == category)
            return true;
    return false;
}

Matrix labels_matrix(const Labels *labels)
{
    Matrix matrix = matrix_named(labels->items, labels->categories);
    for (size_t item = 0; item < matrix.rows; item++)
        for (size_t i = 0; i < labels_count(labels, item); i++)
            matrix_row(&matrix, item)[labels_of(labels, item)[i]] = 1;
    return matrix;
}

// Fills in the labels' categories and sizes. Returns each given category's new id, or NO_NAME.
static uint32_t *rank_categories(Labels *labels, const Names *given, const size_t *sizes,
                                 size_t min_size)
{
    size_t count = names_count(given);
    uint32_t *by_name = names_order(given), *new_id = allocate(count, sizeof *new_id);
    uint64_t *by_size = allocate(count, sizeof *by_size);
    for (size_t i = 0; i < count; i++)
        by_size[i] = (UINT32_MAX - sizes[by_name[i]]) << 32 | i;
    sort_records(by_size, count, 1, UINT64_MAX);

    Names *kept = names_new();
    labels->sizes = allocate(count, sizeof *labels->sizes);
    for (size_t i = 0; i < count; i++) {
        uint32_t id = by_name[(uint32_t)by_size[i]];
        new_id[id] =
            sizes[id] >= MAX(min_size, 1) ? names_add(kept, names_get(given, id)) : NO_NAME;
        if (new_id[id] != NO_NAME)
            labels->sizes[new_id[id]] = sizes[id];
    }
    labels->categories = kept;
    free(by_name);
    free(by_size);
    return new_id;
}

Labels labels_from_entries(const Names *items, const Names *categories, uint64_t *entries,
                           size_t count, size_t min_size)
{
    count = sort_distinct(entries, count);
    size_t *sizes = allocate(names_count(categories), sizeof *sizes);
    for (size_t i = 0; i < count; i++)
        sizes[(uint32_t)entries[i]]++;

    Labels labels = {.items = items};
    uint32_t *new_id = rank_categories(&labels, categories, sizes, min_size);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++)
        if (new_id[(uint32_t)entries[i]] != NO_NAME)
            entries[kept++] = (entries[i] & HIGH_HALF) | new_id[(uint32_t)entries[i]];
    sort_records(entries, kept, 1, UINT64_MAX);
    ItemSets sets = item_sets_of(entries, kept, names_count(items), names_count(categories));
    labels.start = sets.start;
    labels.category = sets.items;
    free(sizes);
    free(new_id);
    return labels;
}

void keep_largest_categories(Labels *labels, size_t count)
{
    Names *largest = names_new();
    for (size_t category = 0; category < count; category++)
        names_add(largest, names_get(labels->categories, category));
    names_free((Names *)labels->categories);
    labels->categories = largest;
    size_t kept = 0;
    for (size_t item = 0, i = 0; item < names_count(labels->items); labels->start[++item] = kept)
        for (; i < labels->start[item + 1]; i++)
            if (labels->category[i] < count)
                labels->category[kept++] = labels->category[i];
}
