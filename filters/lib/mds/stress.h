// Measuring and lowering the stress of a map: how far its distances are from those of the points.
#pragma once

#include "data/matrix.h"

#include <stdbool.h>

// Centred points, each standing for `weight` rows, and where they lie on a map.
typedef struct {
    Matrix points, map;
    double *weights;
} Mapping;

// The weighted sum of the squared errors of all distances.
double raw_stress(const Mapping *mapping);

// Moves all points of the map at once, and returns the raw stress that is left. Time and memory
// grow with the square of their number.
double relax_map(Mapping *mapping);

// Moves each point to where its distances to the landmarks, which stay put, fit best. It sets out
// from the place of its nearest landmark; if thorough, from its own and from around the map too.
void place_by_landmarks(Mapping *mapping, const Mapping *landmarks, bool is_thorough);
