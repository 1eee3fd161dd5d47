// Horizontal bars with their names and values.
#pragma once

#include "figures/figure.h"

typedef struct {
    const char *name; // may be NULL
    double value;     // may be NAN
    Range interval;   // may be EMPTY_RANGE
    Colour colour;
    size_t panel;
} Bar;

// Starts as {0}, apart from the settings.
typedef struct {
    double base;       // where bars start
    size_t group_size; // how many bars in a row share the name of the first; 0 for no groups
    bool whole;        // the values are counts
    Bar *bars;         // by panel, and then from the top down
    size_t count, capacity;
} BarChart;

Bar *add_bar(BarChart *chart, const char *name, double value, Colour colour);
// Sizes the figure, adds $base, $bars, $values, $whiskers and $row_names, and frees the bars.
void finish_bar_chart(Figure *figure, BarChart *chart);
