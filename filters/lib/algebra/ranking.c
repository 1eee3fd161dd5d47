#include "algebra/ranking.h"

#include "base/heap.h"

#include <math.h>
#include <stdbool.h>

static bool is_behind(Ranked a, Ranked b)
{
    return a.value < b.value || (a.value == b.value && a.index > b.index);
}

DEFINE_HEAP(ranking, Ranked, is_behind)

size_t highest_values(const double *values, size_t stride, const uint32_t *order, size_t count,
                      size_t wanted, Ranked *best)
{
    size_t size = 0;
    for (size_t i = 0; i < count && wanted > 0; i++) {
        Ranked entry = {values[(order ? order[i] : i) * stride], i};
        if (size < wanted && !isnan(entry.value))
            ranking_push(best, size++, entry);
        else if (size == wanted && entry.value > best[0].value)
            ranking_replace_root(best, size, entry);
    }
    ranking_sort(best, size);
    for (size_t i = 0; order && i < size; i++)
        best[i].index = order[best[i].index];
    return size;
}
