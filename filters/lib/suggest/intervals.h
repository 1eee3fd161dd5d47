// What the same matrix, computed from many resamples of the lists, says of its own precision.
#pragma once

#include "data/matrix.h"

// Row i is item i in every run, and likewise for columns. A run may end before the last item or
// category, and holds NAN for others that it lacks.
typedef struct {
    Names *items, *categories;
    Matrix *of;
    size_t count;
} Runs;

typedef struct {
    double low, high;
} Interval;

// The percentile interval of a cell, over the runs that have it. NAN if fewer than two do.
// `room` has space for a number from each run.
Interval cell_interval(const Runs *runs, size_t item, size_t category, double level, double *room);

// The fewest runs whose range holds this level's share of further ones.
size_t runs_needed(double level);

typedef struct {
    uint32_t item, category;
    double kept; // the share of the runs in which the item is in the category's core
} CoreMember;

// Fills in `kept`, which starts at 0. In every run, a category's core is as large as among these
// members.
void measure_stability(const Runs *runs, CoreMember *members, size_t count);
