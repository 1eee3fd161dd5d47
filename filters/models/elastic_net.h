// Logistic and linear regression with an elastic-net penalty. As in glmnet, it minimises
//     the weighted mean loss + penalty * sum of (alpha * |b| + (1 - alpha) * b² / 2)
// over coefficients b of scaled columns. The loss is the negative log-likelihood, or half the
// squared error; for the latter, the b² term is divided by the targets' deviation.
#pragma once

#include "models/net.h"

// Starts with no coefficients and this intercept, which must be the best for them.
Net net_new(Problem problem, double intercept);
void net_free(Net *net);

// Of a new net: the penalty at which a lasso takes in its first column.
double net_first_penalty(const Net *net);

// Moves to the solution for this penalty, until the slopes balance the penalty to within
// `precision` of its pull. False if it gave up before that.
bool net_solve(Net *net, double penalty, double precision);
