// A fitted model: one predictor for each category or target.
#pragma once

#include "data/matrix.h"

#include <stdbool.h>

typedef enum {
    MODEL_LOGISTIC,
    MODEL_LINEAR,
    MODEL_GAUSSIAN,        // each feature is one observation of an axis of its own
    MODEL_GAUSSIAN_COUNTS, // the features count the observations at places on one axis
    MODEL_MULTINOMIAL,     // the features count draws, each with a probability of its own
} ModelKind;

typedef struct {
    uint32_t feature;
    double weight;    // per unit of the feature; of a multinomial, the log of its share
    double mean;      // of a gaussian
    double deviation; // of the feature in the training rows
} Term;

typedef struct {
    ModelKind kind;
    size_t rows;                      // that it was trained on
    double alpha, penalty, intercept; // of a regression
    double base_rate;                 // the intercept that it would have without features
    bool is_unfinished;               // the solver gave up
    size_t count;
    Term *terms;
} Predictor;

// Either all predictors are regressions or all are likelihoods of one kind.
typedef struct {
    const Names *features; // of MODEL_GAUSSIAN_COUNTS, the axis alone
    const Names *outputs;
    size_t count;
    Predictor *predictors;
} Model;

static inline bool is_gaussian(ModelKind kind)
{
    return kind == MODEL_GAUSSIAN || kind == MODEL_GAUSSIAN_COUNTS;
}

// Whether it scores a row by its negative log-likelihood, and is no regression.
static inline bool is_likelihood(ModelKind kind)
{
    return is_gaussian(kind) || kind == MODEL_MULTINOMIAL;
}

void model_free(Model *model);
size_t count_unfinished(const Model *model);

// The rows to predict, as a model sees them.
typedef struct {
    const Matrix *matrix; // its columns are the model's features, or else
    const double *places; // counts at these places on the model's axis
} Inputs;

// Whether a row is free of NA. One that is not gets NA for every score.
bool is_complete(Inputs inputs, size_t row);

// A row's log odds, values or negative log-likelihoods, one for each predictor.
void model_scores(const Model *model, Inputs inputs, size_t row, double *out);
// Turns those scores into probabilities, or leaves them values.
void scores_to_predictions(const Model *model, double *scores);

// For categories that exclude each other: scales each row's probabilities to sum to 1.
void make_exclusive(const Matrix *probabilities);

// Features by outputs: what one standard deviation more of a feature adds to the score.
Matrix model_weights(const Model *model);
// Outputs by the mean and deviation of each feature.
Matrix model_curves(const Model *model);
