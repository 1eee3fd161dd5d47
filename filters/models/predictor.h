// What is fitted for one category or target, and what it is applied to.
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

static inline bool is_gaussian(ModelKind kind)
{
    return kind == MODEL_GAUSSIAN || kind == MODEL_GAUSSIAN_COUNTS;
}

// Whether it scores a row by its negative log-likelihood, and is no regression.
static inline bool is_likelihood(ModelKind kind)
{
    return is_gaussian(kind) || kind == MODEL_MULTINOMIAL;
}

// The rows to predict, as a model sees them.
typedef struct {
    const Matrix *matrix; // its columns are the model's features, or else
    const double *places; // counts at these places on the model's axis
} Inputs;

typedef struct {
    Inputs inputs;
    size_t count;
    const uint32_t *rows;   // of the inputs: all that the fit may see
    const double *targets;  // one for each of those rows; 1 for a member of a category
    const uint32_t *groups; // likewise
    const double *weights;  // one for each row of the inputs
} Examples;
