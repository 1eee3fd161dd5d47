// Many points, a few of them named: what maps and scatter plots have in common.
#pragma once

#include "base/names.h"
#include "figures/figure.h"
#include "figures/placement.h"

enum { MAX_LAYERS = PALETTE_SIZE + 2 };

typedef struct {
    size_t count;
    Spot *spots;    // on the figure's axes; one with a NAN is left out
    uint8_t *layer; // of each spot; higher layers are drawn on top
    Marker markers[MAX_LAYERS];
    const Names *names;    // of the spots
    const uint32_t *named; // the spots to name, the most important first
    size_t named_count;
    Spot *obstacles; // other places that names should keep clear of
    size_t obstacle_count, obstacle_capacity;
} Cloud;

// With room for a spot for each name, all in layer 0.
Cloud cloud_new(const Names *names);
void cloud_free(Cloud *cloud);

void add_obstacle(Cloud *cloud, Spot spot);

// The ranges of the spots that can be drawn. That there are none is an error in this file.
void cloud_extent(const Cloud *cloud, const char *path, Range *x, Range *y);

// Adds $points, $named_points, $leaders, $plates and $names to a figure whose size and ranges are
// set. Of more points than can be told apart, it draws a sample and says so.
void add_cloud(Figure *figure, const Cloud *cloud);
