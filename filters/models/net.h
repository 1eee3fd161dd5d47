// An elastic net as its solvers see it: the problem, the coefficients so far, and the loss there.
#pragma once

#include "models/descent.h"

// How often a solver halves a step that makes things worse.
enum { MOST_HALVINGS = 30 };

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
    double *curvatures;  // of the loss, by each row's prediction
    double *slopes;      // of the columns
    double intercept_slope, total_curvature, loss, target_deviation;
    bool *is_coordinate;
    bool is_stale;     // the descent's weights no longer describe the loss's curvature
    bool needs_newton; // conjugate gradients do not serve, or no longer do
} Net;

// A new array with the coefficient of each column.
double *net_coefficients(const Net *net);

// Finds the predictions, the loss and its derivatives from the coefficients.
void net_evaluate(Net *net);
// The same from these coefficients or, given NULL, from predictions that are up to date.
void net_evaluate_at(Net *net, const double *coefficients);

// The loss and the penalty; and what rounding alone may raise them to.
double net_objective(const Net *net);
double net_ceiling(const Net *net);

// The loss of some consecutive rows, under other weights than the net's own.
double net_loss(Net *net, size_t start, size_t count, const double *weights);
