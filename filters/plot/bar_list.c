#include "plot/bar_list.h"

#include "base/memory.h"
#include "base/sort.h"

#include <stdlib.h>

Bar *add_bar(BarList *list, Text name, double value)
{
    list->bars = grow(list->bars, &list->capacity, list->count + 1, sizeof *list->bars);
    list->bars[list->count] = (Bar){name, value, NAN, EMPTY_RANGE};
    return &list->bars[list->count++];
}

static void sort_from_highest(BarList *list)
{
    double *keys = allocate(list->count, sizeof *keys);
    for (size_t i = 0; i < list->count; i++)
        keys[i] = -list->bars[i].value;
    uint32_t *order = sorted_order(keys, list->count, 1);
    Bar *sorted = allocate(list->capacity, sizeof *sorted);
    for (size_t i = 0; i < list->count; i++)
        sorted[i] = list->bars[order[i]];
    free(list->bars);
    list->bars = sorted;
    free(order);
    free(keys);
}

double keep_largest(BarList *list, size_t most)
{
    sort_from_highest(list);
    Bar *bars = list->bars;
    size_t count = list->count, high = 0, low = count; // kept are those before high and from low on
    while (high < low && high + count - low < most) {
        if (fabs(bars[high].value) >= fabs(bars[low - 1].value))
            high++;
        else
            low--;
    }
    double others = 0;
    for (size_t i = high; i < low; i++)
        others += bars[i].value;
    memmove(bars + high, bars + low, (count - low) * sizeof *bars);
    list->count -= low - high;
    return others;
}

void add_bar_rows(Figure *figure, BarList *list, size_t panel)
{
    for (size_t i = 0; i < list->count; i++) {
        const Bar *bar = &list->bars[i];
        ADD_ROW(figure, BAR, drawn_name(figure, bar->name), bar->rank, (double)i + 1, bar->value,
                bar->interval.low, bar->interval.high, (double)panel);
    }
    free(list->bars);
}
