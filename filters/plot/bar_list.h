// Bars that are gathered, ordered and cut down before they become rows of a figure.
#pragma once

#include "plot/figure.h"

// Every figure of horizontal bars has these, so that the theme can size them all alike.
#define BAR_COLUMNS "rank\tline\tvalue\tlow\thigh\tpanel"

typedef struct {
    Text name;
    double value; // may be NAN
    double rank;
    Range interval;
} Bar;

// Starts as {0}.
typedef struct {
    Bar *bars;
    size_t count, capacity;
} BarList;

// With no rank and no interval.
Bar *add_bar(BarList *list, Text name, double value);
// Keeps the `most` that are furthest from 0, from the highest down. Returns the sum of the others.
double keep_largest(BarList *list, size_t most);
// Adds the bars to the figure, one to a line, and frees them.
void add_bar_rows(Figure *figure, BarList *list, size_t panel);
