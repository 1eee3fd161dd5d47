// Models that say how likely a row is in each category: normal curves, and shares of counts.
#pragma once

#include "models/predictor.h"

// A curve for each axis on which the training rows vary, fitted to those of them that are members.
// Where all members agree, the likelihood has no maximum; their deviation is then that of all rows
// over the root of one more than their number of observations.
Predictor fit_gaussian(const Examples *examples);

// The negative log-likelihood of a row: infinite for a predictor that had no members, and NAN for a
// row that counts nothing.
double gaussian_surprise(const Predictor *predictor, Inputs inputs, size_t row);

// Naive Bayes: the members' shares of the features that any training row has, drawn towards
// those of all rows.
Predictor fit_multinomial(const Examples *examples);
