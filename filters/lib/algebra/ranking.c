#include "algebra/ranking.h"

#include <math.h>
#include <stdbool.h>

static bool is_behind(Ranked a, Ranked b)
{
    return a.value < b.value || (a.value == b.value && a.index > b.index);
}

// Puts an entry in place of the root of a heap that has its last-ranked entry there.
static void replace_root(Ranked *heap, size_t size, Ranked entry)
{
    size_t place = 0;
    for (size_t child = 1; child < size; place = child, child = 2 * child + 1) {
        child += child + 1 < size && is_behind(heap[child + 1], heap[child]);
        if (!is_behind(heap[child], entry))
            break;
        heap[place] = heap[child];
    }
    heap[place] = entry;
}

static void push(Ranked *heap, size_t size, Ranked entry)
{
    size_t place = size;
    for (; place > 0 && is_behind(entry, heap[(place - 1) / 2]); place = (place - 1) / 2)
        heap[place] = heap[(place - 1) / 2];
    heap[place] = entry;
}

size_t highest_values(const double *values, size_t stride, const uint32_t *order, size_t count,
                      size_t wanted, Ranked *best)
{
    size_t size = 0;
    for (size_t i = 0; i < count && wanted > 0; i++) {
        Ranked entry = {values[order[i] * stride], i};
        if (size < wanted && !isnan(entry.value))
            push(best, size++, entry);
        else if (size == wanted && entry.value > best[0].value)
            replace_root(best, size, entry);
    }
    for (size_t left = size; left > 0; left--) {
        Ranked last = best[0];
        replace_root(best, left - 1, best[left - 1]);
        best[left - 1] = (Ranked){last.value, order[last.index]};
    }
    return size;
}
