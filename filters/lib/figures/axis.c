#include "figures/axis.h"

#include <stdio.h>

static double magnitude(Range range)
{
    return fmax(fabs(range.low), fabs(range.high));
}

Range range_padded(Range range, double below, double above)
{
    if (range.low > range.high)
        range = (Range){0, 1};
    // Differences as small as rounding errors would give ticks that all read the same.
    if (range_span(range) <= fmax(magnitude(range) * 1e-12, 1e-100)) {
        double half = magnitude(range) > 1e-90 ? magnitude(range) / 10 : 1;
        range = (Range){range.low - half, range.high + half};
    }
    double span = range_span(range);
    return (Range){range.low - below * span, range.high + above * span};
}

double round_step(Range range, double parts)
{
    double least = range_span(range) / fmax(parts, 2);
    double power = pow(10, floor(log10(least)));
    return power * (least <= power ? 1 : least <= 2 * power ? 2 : least <= 5 * power ? 5 : 10);
}

NumberFormat number_format(Range range, double resolution)
{
    int last_digit = (int)floor(log10(resolution) + 1e-9);
    int first_digit = (int)floor(log10(fmax(magnitude(range), resolution)));
    NumberFormat format;
    if (first_digit < -6 || first_digit > 8)
        snprintf(format.text, sizeof format.text, "%%.%dg", first_digit - last_digit + 1);
    else
        snprintf(format.text, sizeof format.text, "%%.%df", last_digit < 0 ? -last_digit : 0);
    return format;
}
