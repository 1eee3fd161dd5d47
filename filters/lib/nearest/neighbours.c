#include "nearest/neighbours.h"

#include "base/memory.h"
#include "base/messages.h"
#include "mds/rows.h"
#include "nearest/search.h"

#include <stdlib.h>

// Up to this many rows, measuring every pair is quicker than building a tree.
enum { FEW_ROWS = 48 };

static Neighbour *new_lists(const Space *space, size_t count)
{
    return allocate(count * space->wanted, sizeof(Neighbour));
}

static void search_rows(const Space *space, const uint32_t *rows, size_t count, Neighbour *lists)
{
    for (size_t i = 0; i < count; i++)
        candidates_clear(space, lists + rows[i] * space->wanted);
    if (count > FEW_ROWS) {
        Tree tree = tree_build(space->matrix, rows, count);
        search_tree(&tree, space, lists);
        tree_free(&tree);
    } else {
        for (size_t i = 0; i < count; i++)
            for (size_t j = 0; j < count; j++)
                candidates_offer(space, lists + rows[i] * space->wanted, rows[i], rows[j]);
    }
#pragma omp parallel for if (count * space->wanted > 100000)
    for (size_t i = 0; i < count; i++)
        candidates_sort(space, lists + rows[i] * space->wanted);
}

// Fills the lists of these rows, which come from sorted_rows(), with their nearest among each
// other. Of many equal rows only the first few can be anyone's neighbours, and the rest have the
// same neighbours as the last of those. Searching them all would take time that grows with their
// square.
static void search_group(const Space *space, const uint32_t *rows, size_t count, Neighbour *lists)
{
    size_t wanted = space->wanted, kept_count = 0;
    uint32_t *kept = allocate(count, sizeof *kept);
    bool *is_surplus = allocate(count, sizeof *is_surplus);
    for (size_t i = 0; i < count; i++) {
        is_surplus[i] = i > wanted && !compare_rows(space->matrix, rows[i - wanted - 1], rows[i]);
        if (!is_surplus[i])
            kept[kept_count++] = rows[i];
    }
    search_rows(space, kept, kept_count, lists);
    for (size_t i = 0; i < count; i++)
        if (is_surplus[i])
            memcpy(lists + rows[i] * wanted, lists + rows[i - 1] * wanted, wanted * sizeof *lists);
    free(kept);
    free(is_surplus);
}

// A new array of all rows, by their values and then by their ranks.
static uint32_t *sorted_rows(const Space *space)
{
    uint32_t *rows = allocate(space->matrix->rows, sizeof *rows);
    for (uint32_t row = 0; row < space->matrix->rows; row++)
        rows[rank_of(space, row)] = row;
    sort_rows(space->matrix, rows, space->matrix->rows);
    return rows;
}

// Makes `list` the nearest of both lists, each row once.
static void merge_lists(Neighbour *list, const Neighbour *other, size_t wanted, Neighbour *merged)
{
    for (size_t i = 0, j = 0, count = 0; count < wanted; count++) {
        merged[count] = is_nearer(other[j], list[i]) ? other[j] : list[i];
        i += list[i].row == merged[count].row;
        j += other[j].row == merged[count].row;
    }
    memcpy(list, merged, wanted * sizeof *list);
}

static void search_categories(const Space *space, const Labels *labels, const uint32_t *rows,
                              Neighbour *lists)
{
    size_t count = space->matrix->rows, categories = names_count(labels->categories);
    size_t *ends = allocate(categories, sizeof *ends);
    for (size_t category = 1; category < categories; category++)
        ends[category] = ends[category - 1] + labels->sizes[category - 1];
    uint32_t *members = allocate(labels->start[count], sizeof *members);
    for (size_t i = 0; i < count; i++) {
        candidates_clear(space, lists + i * space->wanted);
        for (size_t k = 0; k < labels_count(labels, rows[i]); k++)
            members[ends[labels_of(labels, rows[i])[k]]++] = rows[i];
    }

    Neighbour *found = new_lists(space, count), *merged = new_lists(space, 1);
    for (size_t category = 0; category < categories; category++) {
        size_t size = labels->sizes[category];
        const uint32_t *group = members + ends[category] - size;
        search_group(space, group, size, found);
        for (size_t i = 0; i < size; i++)
            merge_lists(lists + group[i] * space->wanted, found + group[i] * space->wanted,
                        space->wanted, merged);
    }
    free(ends);
    free(members);
    free(found);
    free(merged);
}

Neighbour *nearest_to_all(const Space *space, const Labels *same)
{
    Neighbour *lists = new_lists(space, space->matrix->rows);
    uint32_t *rows = sorted_rows(space);
    if (same)
        search_categories(space, same, rows, lists);
    else
        search_group(space, rows, space->matrix->rows, lists);
    free(rows);
    progress_clear();
    return lists;
}

static bool share_a_category(const Labels *labels, size_t a, size_t b)
{
    for (size_t k = 0; k < labels_count(labels, a); k++)
        if (labels_has(labels, b, labels_of(labels, a)[k]))
            return true;
    return false;
}

Neighbour *nearest_to_some(const Space *space, const Labels *same, const uint32_t *rows,
                           size_t count)
{
    Neighbour *lists = new_lists(space, count);
#pragma omp parallel for schedule(dynamic) if (count > 1)
    for (size_t i = 0; i < count; i++) {
        Neighbour *heap = lists + i * space->wanted;
        candidates_clear(space, heap);
        for (uint32_t other = 0; other < space->matrix->rows; other++)
            if (!same || share_a_category(same, rows[i], other))
                candidates_offer(space, heap, rows[i], other);
        candidates_sort(space, heap);
    }
    return lists;
}
