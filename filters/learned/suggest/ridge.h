// Ridge regression of every category at once, with exact leave-one-out predictions.
#pragma once

#include "learned/suggest/adjacency.h"
#include "learned/suggest/training.h"

// Returns a new matrix of items by categories. The features' last column is a spare one, for the
// intercept; they are freed.
//
// If there is an adjacency, each item also gets a part of its neighbours' residuals, by their
// weights, as in kriging. A few dimensions hold the broad genres; this adds what only a handful of
// items share, as a kernel regression on all pairs would.
Floats ridge_regression(const Training *training, Floats features, double penalty,
                        const Adjacency *adjacency);
