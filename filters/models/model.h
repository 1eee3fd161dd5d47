// A fitted model: one predictor for each category or target.
#pragma once

#include "models/predictor.h"

// Either all predictors are regressions or all are likelihoods of one kind.
typedef struct {
    const Names *features; // of MODEL_GAUSSIAN_COUNTS, the axis alone
    const Names *outputs;
    size_t count;
    Predictor *predictors;
    size_t unfinished; // the fits in which the solver gave up
} Model;

void model_free(Model *model);

// Whether a row is free of NA. One that is not gets NA for every score.
bool is_complete(Inputs inputs, size_t row);

// A row's log odds, values or negative log-likelihoods, one for each predictor.
void model_scores(const Model *model, Inputs inputs, size_t row, double *out);
// The same as probabilities or values.
void model_predict(const Model *model, Inputs inputs, size_t row, double *scores);

// For categories that exclude each other: scales each row's probabilities to sum to 1.
void make_exclusive(const Matrix *probabilities);

// Features by outputs: what one standard deviation more of a feature adds to the score.
Matrix model_weights(const Model *model);
// Outputs by the mean and deviation of each feature.
Matrix model_curves(const Model *model);
