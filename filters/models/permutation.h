// A permutation test: how often the whole cross-validation does as well on shuffled labels.
#pragma once

#include "models/validation.h"

// Takes a training that has labels, and deals folds anew for each shuffle. Returns a row for each
// category, and one for their mean: the held-out `auc`; `chance`, the 95th percentile of the
// shuffles' AUCs; `shuffles`; how many of them did `as_well`; and the `p_value`.
Matrix permutation_test(const Training *training, const Validation *validation, size_t shuffles);
