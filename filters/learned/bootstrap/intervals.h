// What the same matrix, computed from many resamples of the lists, says of its own precision.
#pragma once

#include "data/labels.h"

// Row i is item i in every run, and likewise for columns. A run may end before the last item or
// category, and holds NAN for others that it lacks.
typedef struct {
    Names *items, *categories;
    Matrix *of;
    size_t count;
    Matrix estimate; // from the lists as they are, laid out like a run; no rows if there is none
} Runs;

typedef struct {
    double low, high;
} Interval;

// What all the cells' intervals have in common.
typedef struct {
    double level;
    Interval bounds; // of the values that the cells can take
    double *student; // for each number of runs too small for percentiles, Student's t; free() it
} Coverage;

Coverage coverage_of(const Runs *runs, double level);

// The fewest runs whose range holds this level's share of further ones.
size_t runs_needed(double level);

// The percentile interval of a cell over the runs that have it, or Student's prediction interval
// if they are too few. It always holds the estimate. NAN if fewer than two runs have the cell.
// `room` has space for a number from each run.
Interval cell_interval(const Runs *runs, const Coverage *coverage, size_t item, size_t category,
                       double *room);

typedef struct {
    uint32_t item, category;
    double kept; // the share of the runs in which the item is in the category's core
} CoreMember;

// Fills in `kept`, which starts at 0. In every run, a category's core is as large as among these
// members, and is drawn from the items that compete and have it as a label. NULL allows all.
void measure_stability(const Runs *runs, const bool *competes, const Labels *labels,
                       CoreMember *members, size_t count);
