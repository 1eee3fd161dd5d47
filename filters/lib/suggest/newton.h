// Logistic regression on a few dense features and weighted cases, by Newton's method.
#pragma once

#include <math.h>
#include <stdbool.h>
#include <stddef.h>

typedef struct {
    size_t item;
    bool truth;
    double weight;
} Case;

typedef struct {
    size_t width, count;
    Case *cases;
    double *features; // `width` for each case
    size_t case_capacity, feature_capacity;
} Cases;

static inline Cases cases_new(size_t width)
{
    return (Cases){.width = width};
}

// Returns where to put the case's features.
double *add_case(Cases *cases, Case added);
void cases_free(Cases *cases);

// The loss gains penalty[k] (weights[k] - centre[k])^2 / 2. Penalties are above 0.
typedef struct {
    const double *centre, *penalty;
} Prior;

// Improves `weights` until they fit. If `left_out` is not NULL, it gets each case's log odds from a
// fit without that case, as one Newton step estimates them.
void fit_logistic_newton(const Cases *cases, Prior prior, double *weights, double *left_out);

static inline double log_odds(const double *weights, const double *features, size_t width)
{
    double sum = 0;
    for (size_t k = 0; k < width; k++)
        sum += weights[k] * features[k];
    return sum;
}

static inline double logit(double probability)
{
    return log(probability / (1 - probability));
}
