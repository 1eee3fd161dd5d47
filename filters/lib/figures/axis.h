// Ranges of numbers, and round ticks along them.
#pragma once

#include <math.h>

typedef struct {
    double low, high;
} Range;

#define EMPTY_RANGE ((Range){INFINITY, -INFINITY})

// NAN changes nothing.
static inline void range_include(Range *range, double value)
{
    range->low = value < range->low ? value : range->low;
    range->high = value > range->high ? value : range->high;
}

static inline double range_span(Range range)
{
    return range.high - range.low;
}

// 0 at the low end, 1 at the high end.
static inline double range_position(Range range, double value)
{
    return (value - range.low) / range_span(range);
}

// Wider at each end by these parts of its span. The result never has a span of 0.
Range range_padded(Range range, double below, double above);

typedef struct {
    Range range;
    double step; // between numbered ticks; 0 where there are none
} Axis;

// The least of 1, 2 and 5 times a power of ten that cuts the range into at most `parts`.
double round_step(Range range, double parts);

// A printf format.
typedef struct {
    char text[16];
} NumberFormat;

// Tells apart numbers of this range that are `resolution` apart.
NumberFormat number_format(Range range, double resolution);
