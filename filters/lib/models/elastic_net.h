// Logistic and linear regression with an elastic-net penalty. As in glmnet, it minimises
//     the weighted mean loss + penalty * sum of (alpha * |b| + (1 - alpha) * b² / 2)
// over coefficients b of scaled columns. The loss is the negative log-likelihood, or half the
// squared error; for the latter, the b² term is divided by the targets' deviation.
#pragma once

#include "models/descent.h"

#include <math.h>

typedef struct {
    const Design *design;
    const double *targets;
    bool is_logistic;
    double alpha;
    // A row without weight takes no part in the fit.
    double *weights;    // of the rows; they sum to 1
    double *deviations; // of the columns; 0 leaves one out
    double *scales;     // the penalty sees a coefficient times its column's scale
} Problem;

// A problem's solution, which is carried from one penalty to the next.
typedef struct {
    Problem problem; // the net owns its weights, deviations and scales
    Descent descent; // holds the coefficients
    double intercept;
    double *predictions; // of the rows: log odds, or values
    double *slopes;      // of the columns
    double intercept_slope, loss, target_deviation;
    bool *is_coordinate;
    bool is_stale; // the descent's weights no longer describe the loss's curvature
} Net;

// Starts with no coefficients and this intercept, which must be the best for them.
Net net_new(Problem problem, double intercept);
void net_free(Net *net);

// Of a new net: the penalty at which a lasso takes in its first column.
double net_first_penalty(const Net *net);

// Moves to the solution for this penalty, until the slopes balance the penalty to within
// `precision` of its pull. False if it gave up before that.
bool net_solve(Net *net, double penalty, double precision);

// The loss of some consecutive rows, under other weights than the net's own.
double net_loss(Net *net, size_t start, size_t count, const double *weights);

static inline double logistic(double log_odds)
{
    return 1 / (1 + exp(-log_odds));
}
