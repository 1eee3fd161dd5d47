// One regression from start to finish: features, scaling, the choice of penalty, and the fit.
#pragma once

#include "models/model.h"

typedef struct {
    double alpha;
    double penalty;     // NAN: the one with the least loss in a cross-validation
    size_t inner_folds; // of that cross-validation
    size_t seed;
    double screen;    // keep features whose chi-square p-value is at most this
    double min_share; // see design_new()
    bool balance;     // yes and no weigh the same in all
    bool no_scale;
} Tuning;

typedef struct {
    const Matrix *features;
    size_t count;
    const uint32_t *rows;   // of the features: all that the fit may see
    const double *targets;  // one for each of those rows
    const double *weights;  // likewise
    const uint32_t *groups; // likewise, or NULL
} Examples;

Predictor fit_regression(const Examples *examples, ModelKind kind, const Tuning *tuning);

// The logistic predictor of the opposite answer.
Predictor opposite_of(const Predictor *predictor);
