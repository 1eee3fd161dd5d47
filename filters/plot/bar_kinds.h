// What the figures of horizontal bars share, so that the theme can size them all alike.
#pragma once

#include "plot/choice.h"

#define BAR_COLUMNS "rank\tline\tvalue\tlow\thigh\tpanel"

// How many bars to draw: -n, or as many of the usual number as fit.
size_t most_bars(const Figure *figure, const Request *request);
// The indices i of the `most` values[i * stride] that are furthest from 0, from the highest down.
Choice choose_largest(const double *values, size_t count, size_t stride, size_t most);
