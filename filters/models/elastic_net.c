// Newton's method: each step solves a least-squares model of the loss by coordinate descent. Slopes
// are exact at every step, so the model's curvature may lag behind without changing the solution.
#include "models/elastic_net.h"

#include "base/memory.h"
#include "models/conjugate.h"

#include <stdlib.h>

enum { MOST_STEPS = 200, MOST_CONJUGATE_STEPS = 100 };
// Up to here, the columns' products cost no more than a conjugate step or two.
enum { FEW_COLUMNS = 16 };

// As a correlation with the residuals: slopes below this are rounding errors.
static const double NEGLIGIBLE_SLOPE = 1e-11;
// Columns join the descent a little before they are needed, because many cost no more than one.
static const double NEARLY_NEEDED = 0.85;
// A step that leaves more of the imbalance than this calls for new curvature.
static const double SLOW_STEP = 0.2;

// A linear model's loss is the descent's own. If that holds every column, it needs no more rows.
static bool is_exact(const Net *net)
{
    return !net->problem.is_logistic && descent_holds_all(&net->descent);
}

Net net_new(Problem problem, double intercept)
{
    const Design *design = problem.design;
    Net net = {
        .problem = problem,
        .descent = {design, .weights = allocate(design->rows, sizeof(double))},
        .intercept = intercept,
        .predictions = allocate(design->rows, sizeof(double)),
        .curvatures = allocate(design->rows, sizeof(double)),
        .slopes = allocate(design->columns, sizeof(double)),
        .target_deviation = weighted_deviation(problem.targets, problem.weights, design->rows),
        .is_coordinate = allocate(design->columns, sizeof(bool)),
    };
    net.needs_newton = problem.alpha > 0 || is_exact(&net) || design->columns <= FEW_COLUMNS;
    net_evaluate(&net);
    descent_reweigh(&net.descent, net.curvatures);
    return net;
}

void net_free(Net *net)
{
    free(net->problem.weights);
    free(net->problem.deviations);
    free(net->problem.scales);
    free(net->descent.weights);
    free(net->descent.coordinates);
    free(net->descent.gram);
    free(net->predictions);
    free(net->curvatures);
    free(net->slopes);
    free(net->is_coordinate);
}

double net_first_penalty(const Net *net)
{
    double most = 0;
    if (net->target_deviation == 0)
        return 0;
    for (size_t column = 0; column < net->problem.design->columns; column++)
        if (fabs(net->slopes[column]) >
                NEGLIGIBLE_SLOPE * net->target_deviation * net->problem.deviations[column] &&
            net->problem.deviations[column] > 0)
            most = fmax(most, fabs(net->slopes[column]) / net->problem.scales[column]);
    return most;
}

typedef struct {
    double imbalance, tolerance; // the largest, and the largest that will do
} Balance;

// Gives the descent the columns that it needs, with their slopes and penalties.
static Balance prepare_descent(Net *net, double penalty, double precision)
{
    const Problem *problem = &net->problem;
    double lasso = penalty * problem->alpha, ridge = penalty * (1 - problem->alpha);
    if (!problem->is_logistic)
        ridge /= net->target_deviation;

    double threshold = is_exact(net) ? -1 : NEARLY_NEEDED * lasso;
    for (uint32_t column = 0; column < problem->design->columns; column++) {
        if (!net->is_coordinate[column] && problem->deviations[column] > 0 &&
            fabs(net->slopes[column]) > threshold * problem->scales[column]) {
            net->is_coordinate[column] = true;
            descent_add(&net->descent, column, problem->deviations[column]);
        }
    }
    Balance balance = {fabs(net->intercept_slope), NEGLIGIBLE_SLOPE * net->target_deviation};
    for (size_t k = 0; k < net->descent.count; k++) {
        Coordinate *c = &net->descent.coordinates[k];
        double scale = problem->scales[c->column];
        c->slope = net->slopes[c->column];
        c->lasso = lasso * scale;
        c->ridge = ridge * scale * scale;
        double excess = imbalance(c), allowed = precision * (fabs(c->slope) / c->deviation);
        balance = (Balance){MAX(balance.imbalance, excess), MAX(balance.tolerance, allowed)};
    }
    return balance;
}

static void adopt_slopes(Net *net, const double *coefficients_before)
{
    for (size_t k = 0; k < net->descent.count; k++) {
        const Coordinate *c = &net->descent.coordinates[k];
        double mean_slope = (net->slopes[c->column] + c->slope) / 2;
        net->loss -= mean_slope * (c->coefficient - coefficients_before[k]);
        net->slopes[c->column] = c->slope;
    }
    net->intercept_slope = 0;
}

// One of Newton's steps, halved for as long as it makes things worse.
static void take_step(Net *net, double tolerance)
{
    Coordinate *coordinates = net->descent.coordinates;
    size_t count = net->descent.count;
    double *before = allocate(count, sizeof *before), intercept = net->intercept;
    for (size_t k = 0; k < count; k++)
        before[k] = coordinates[k].coefficient;
    double ceiling = net_ceiling(net);

    net->intercept += descend(&net->descent, net->intercept_slope, tolerance);
    if (is_exact(net))
        adopt_slopes(net, before);
    else
        net_evaluate(net);
    for (int halvings = 0; halvings < MOST_HALVINGS && net_objective(net) > ceiling; halvings++) {
        net->intercept = (net->intercept + intercept) / 2;
        for (size_t k = 0; k < count; k++)
            coordinates[k].coefficient = (coordinates[k].coefficient + before[k]) / 2;
        net_evaluate(net);
        net->is_stale = true;
    }
    free(before);
}

// A ridge's objective is smooth, and a few steps that each read the rows twice cost far less than
// the columns' products. False if they do not get there, as under a slight penalty.
static bool solve_by_gradients(Net *net, double penalty, double precision)
{
    const Design *design = net->problem.design;
    double *work = allocate(2 * (design->columns + 1) + design->rows, sizeof *work);
    Search search = {work, work + design->columns + 1, .change = work + 2 * (design->columns + 1)};
    bool is_solved = false;
    for (size_t step = 0; step < MOST_CONJUGATE_STEPS && !is_solved; step++) {
        Balance balance = prepare_descent(net, penalty, precision);
        is_solved = balance.imbalance <= balance.tolerance;
        if (!is_solved)
            search_step(&search, net);
    }
    free(work);
    net->is_stale = true;
    return is_solved;
}

bool net_solve(Net *net, double penalty, double precision)
{
    if (!net->needs_newton && solve_by_gradients(net, penalty, precision))
        return true;
    net->needs_newton = true;

    double previous = INFINITY;
    for (size_t step = 0; step < MOST_STEPS; step++) {
        Balance balance = prepare_descent(net, penalty, precision);
        if (balance.imbalance <= balance.tolerance)
            return true;
        if (net->problem.is_logistic &&
            (net->is_stale || balance.imbalance > SLOW_STEP * previous ||
             !descent_uses_gram(&net->descent))) {
            descent_reweigh(&net->descent, net->curvatures);
            net->is_stale = false;
        }
        take_step(net, fmax(balance.tolerance / 2, balance.imbalance / 100));
        previous = balance.imbalance;
    }
    return false;
}
