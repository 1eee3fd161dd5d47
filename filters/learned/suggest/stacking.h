// Stacking: a logistic regression learns, from how well the predictors find the labels that they
// were not shown, how far to trust each. That also calibrates the result.
#pragma once

#include "learned/suggest/predictors.h"

// Probabilities, as items by categories.
Matrix stack(const Training *training, const Predictions *predictions);
