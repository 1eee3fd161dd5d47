// Points, and ranges of numbers.
#pragma once

#include <math.h>
#include <stdbool.h>

typedef struct {
    double x, y;
} Point;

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

static inline bool range_holds(Range range, double value)
{
    return range.low < value && value < range.high;
}

// 0 at the low end, 1 at the high end.
static inline double range_position(Range range, double value)
{
    return (value - range.low) / range_span(range);
}

// Wider at each end by this part of its span. A span as small as a rounding error, along which all
// ticks would read the same, is first widened to a fifth of the value.
static inline Range range_padded(Range range, double part)
{
    double magnitude = fmax(fabs(range.low), fabs(range.high)), margin = 0;
    if (range_span(range) <= fmax(magnitude * 1e-12, 1e-100))
        margin = magnitude > 1e-90 ? magnitude / 10 : 1;
    margin += part * (range_span(range) + 2 * margin);
    return (Range){range.low - margin, range.high + margin};
}
