#include "suggest/intervals.h"

#include "base/memory.h"
#include "base/sort.h"

#include <math.h>
#include <stdlib.h>

static double cell_of(const Matrix *run, size_t item, size_t category)
{
    return item < run->rows && category < run->columns ? matrix_row(run, item)[category] : NAN;
}

// The value at this place, counted from 1, among the lowest of sign * the cell's values. Only a
// short tail is needed, so only that is kept in order.
static double value_at(const Runs *runs, size_t item, size_t category, double sign, double place,
                       double *tail)
{
    size_t below = (size_t)place, kept = 0;
    for (size_t run = 0; run < runs->count; run++) {
        double value = sign * cell_of(&runs->of[run], item, category);
        if (isnan(value) || (kept > below && value >= tail[below]))
            continue;
        size_t i = kept > below ? below : kept++;
        for (; i > 0 && tail[i - 1] > value; i--)
            tail[i] = tail[i - 1];
        tail[i] = value;
    }
    return sign * (tail[below - 1] + (place - (double)below) * (tail[below] - tail[below - 1]));
}

Interval cell_interval(const Runs *runs, size_t item, size_t category, double level, double *room)
{
    size_t count = 0;
    for (size_t run = 0; run < runs->count; run++)
        count += (size_t)!isnan(cell_of(&runs->of[run], item, category));
    if (count < 2)
        return (Interval){NAN, NAN};
    // n values cut the line into n + 1 equally likely parts. Counting n - 1 parts, as most software
    // does, would make a 95% interval from 40 runs cover only 90%. Rounding keeps a place that is
    // whole in decimals whole in binary.
    double place = MAX(round((double)(count + 1) * (1 - level) / 2 * 1e9) / 1e9, 1);
    return (Interval){value_at(runs, item, category, 1, place, room),
                      value_at(runs, item, category, -1, place, room)};
}

size_t runs_needed(double level)
{
    return (size_t)ceil((1 + level) / (1 - level) - 1e-9);
}

// The lowest value that is among a category's `size` highest.
static double core_threshold(const Matrix *run, size_t category, size_t size)
{
    size_t defined = 0;
    for (size_t item = 0; item < run->rows; item++)
        defined += (size_t)!isnan(cell_of(run, item, category));
    if (defined == 0)
        return NAN;
    uint32_t *order = sorted_order(run->values + category, run->rows, run->columns);
    double threshold = cell_of(run, order[defined - MIN(size, defined)], category);
    free(order);
    return threshold;
}

void measure_stability(const Runs *runs, CoreMember *members, size_t count)
{
#pragma omp parallel for schedule(dynamic)
    for (size_t category = 0; category < names_count(runs->categories); category++) {
        size_t size = 0;
        for (size_t i = 0; i < count; i++)
            size += members[i].category == category;
        for (const Matrix *run = runs->of; run < runs->of + runs->count && size > 0; run++) {
            double threshold = core_threshold(run, category, size);
            for (size_t i = 0; i < count; i++)
                if (members[i].category == category)
                    members[i].kept += cell_of(run, members[i].item, category) >= threshold;
        }
    }
    for (size_t i = 0; i < count; i++)
        members[i].kept /= (double)runs->count;
}
