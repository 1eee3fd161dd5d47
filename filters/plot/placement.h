// Finds places for the names of points, where they cover no other name and few points.
#pragma once

#include "plot/range.h"

#include <stddef.h>

typedef struct {
    double left, bottom, right, top;
} Box;

typedef struct {
    Point anchor;         // the point that is named
    double width, height; // of its name
    bool placed;          // false if there is no room for it
    Point centre;         // of the name
    Point end;            // where the leader, the line from the anchor, meets the name
    Box name, hull;       // the hull also holds the leader and the anchor's mark
} Callout;

// Everything lies between (0, 0) and `frame`. Earlier callouts have the first choice.
void place_callouts(Callout *callouts, size_t count, const Point *points, size_t point_count,
                    Point frame);
