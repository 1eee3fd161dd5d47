// Naive Bayes for counts: a category has a share of each feature, and draws by them.
#pragma once

#include "models/predictor.h"

// The members' shares of the features that any training row has, drawn towards those of all rows.
Predictor fit_multinomial(const Matrix *counts, const uint32_t *rows, const double *is_member,
                          size_t count);
