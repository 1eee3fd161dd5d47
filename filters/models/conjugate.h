// Conjugate gradients, for a net whose penalty has no lasso in it: each step's direction keeps a
// part of the one before.
#pragma once

#include "models/net.h"

// Starts with zeros.
typedef struct {
    double *direction, *downhill; // for each column, and last for the intercept
    double *change;               // of each row's prediction, along the direction
    double steepness;             // downhill times itself, in the preconditioner's units
} Search;

// Lowers the objective. The net's coordinates must hold its slopes and their penalties.
void search_step(Search *search, Net *net);
