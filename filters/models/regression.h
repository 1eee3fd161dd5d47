// One regression from start to finish: features, scaling, the choice of penalty, and the fit.
#pragma once

#include "models/predictor.h"

enum { MAX_INNER_FOLDS = 100 };

typedef struct {
    // Where one of these three is NAN, an inner cross-validation chooses it. It chooses alpha only
    // along with the penalty, and the screen only along with both; else they are 0.5 and 1.
    double penalty, alpha;
    double screen; // keep features whose chi-square p-value is at most this
    size_t inner_folds, seed;
    double min_share; // see design_new()
    bool balance;     // yes and no weigh the same in all
    bool no_scale;
} Tuning;

Predictor fit_regression(const Examples *examples, ModelKind kind, const Tuning *tuning);

// The logistic predictor of the opposite answer.
Predictor opposite_of(const Predictor *predictor);
