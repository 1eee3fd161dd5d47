// Many points, a few of them named: what maps and scatter plots have in common.
#pragma once

#include "plot/choice.h"

// A name's row has its point in x and y, and the middle of the text in to_x and to_y.
#define CLOUD_COLUMNS "rank\tx\ty\tto_x\tto_y"

typedef struct {
    size_t count;
    Point *points; // one with a NAN is left out
    int8_t *ranks; // from BOTH_LABELS to OTHER_RANK
    const Names *names;
    Choice named;     // the most important first
    Range x, y;       // of the axes
    Point frame;      // their lengths in pixels, at the usual size of the font
    Point *obstacles; // other places that names should keep clear of
    size_t obstacle_count, obstacle_capacity;
} Cloud;

// With room for a point for each name, all with NO_LABEL.
Cloud cloud_new(const Names *names);

enum { OBSTACLE_POINTS = 100 };
// Keeps names off a line, which counts as that many points.
void add_obstacle(Cloud *cloud, Point from, Point to);

// For a script that asks for a frame of so many ems, with numbers along it.
Point frame_within(const Figure *figure, Point wanted);

// Sets the axes to the points that can be drawn. That there are none is an error in this file.
void measure_cloud(Cloud *cloud, const char *path);

// Adds the ranges, the points, the rarest categories last, and the names. Of more points than can
// be told apart it takes a sample, and says so.
void add_cloud(Figure *figure, const Cloud *cloud);
