// Logistic regression on a few dense features and weighted cases, by Newton's method.
#pragma once

#include "learned/suggest/floats.h"

#include <math.h>

typedef struct {
    Floats features; // a row for each case
    bool *truth;
    float *weights;
    uint32_t *items; // for the caller
} Cases;

// Empty, with room for this many.
Cases cases_new(size_t most, size_t width);
// Returns where to put the case's features.
float *add_case(Cases *cases, size_t item, bool truth, double weight);
void cases_free(Cases *cases);

// The loss gains penalty[k] (coefficients[k] - centre[k])^2 / 2. Penalties are above 0.
typedef struct {
    const float *centre, *penalty;
} Prior;

// Improves the coefficients, padded as a row of features is, until they fit.
void fit_logistic(const Cases *cases, Prior prior, float *coefficients);
// A new array of each case's log odds from a fit without that case, as one Newton step from the
// whole fit estimates them (Rahnama Rad and Maleki 2020). Destroys the cases' features.
float *leave_each_out(Cases *cases, Prior prior, const float *coefficients);

static inline double logit(double probability)
{
    return log(probability / (1 - probability));
}
