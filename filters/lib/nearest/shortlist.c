#include "nearest/shortlist.h"

#include "base/heap.h"
#include "base/memory.h"

#include <float.h>
#include <stdlib.h>

Shortlist shortlist_new(const Space *space, float rounding)
{
    Shortlist list = {space, rounding, .capacity = 2 * space->wanted + 64};
    list.least = allocate(space->wanted, sizeof *list.least);
    list.candidates = allocate(list.capacity, sizeof *list.candidates);
    return list;
}

void shortlist_free(Shortlist *list)
{
    free(list->least);
    free(list->candidates);
}

void shortlist_start(Shortlist *list, uint32_t row, Neighbour *heap, float squared_length)
{
    list->row = row;
    list->heap = heap;
    // The constants cover products that underflow.
    list->slack = 8 * list->rounding * squared_length + 1e-33F;
    list->blur = 2 * FLT_EPSILON * sqrtf(squared_length) + 1e-17F;
    list->limit = FLT_MAX;
    for (size_t i = 0; i < list->space->wanted; i++)
        list->least[i] = INFINITY;
}

static bool is_higher(float a, float b)
{
    return a > b;
}

DEFINE_HEAP(squares, float, is_higher)

static void drop_outdone(Shortlist *list)
{
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++) {
        list->candidates[kept] = list->candidates[i];
        kept += list->candidates[i].square <= list->limit;
    }
    list->count = kept;
}

void shortlist_add(Shortlist *list, Candidate candidate)
{
    if (candidate.square > list->limit || candidate.row == list->row)
        return;
    list->candidates[list->count++] = candidate;
    if (candidate.square < list->least[0]) {
        squares_replace_root(list->least, list->space->wanted, candidate.square);
        // A square falls short of the true one by at most 2 rounding (|a|² + |b|²), and
        // |b|² <= 2 |a|² + 2 square; so enough rows are certainly no further than this.
        float certain = (list->least[0] + list->slack) * (1 + 8 * list->rounding);
        list->limit = MIN(list->limit, certain);
    }
    if (list->count == list->capacity) {
        drop_outdone(list);
        if (4 * list->count > 3 * list->capacity)
            shortlist_settle(list);
    }
}

void shortlist_settle(Shortlist *list)
{
    drop_outdone(list);
    for (size_t i = 0; i < list->count; i++)
        candidates_offer(list->space, list->heap, list->row, list->candidates[i].row);
    list->count = 0;
    float reach = (float)list->heap[0].distance + list->blur;
    list->limit = MIN(list->limit, reach * reach * (1 + list->rounding));
}
