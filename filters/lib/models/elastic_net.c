// Newton's method: each step solves a least-squares model of the loss by coordinate descent. Slopes
// are exact at every step, so the model's curvature may lag behind without changing the solution.
#include "models/elastic_net.h"

#include "base/memory.h"

#include <cblas.h>
#include <stdlib.h>

enum { MOST_STEPS = 200, MOST_HALVINGS = 30, CACHED_CELLS = 1 << 15, LEAST_BLOCK_ROWS = 512 };

// As a correlation with the residuals: slopes below this are rounding errors.
static const double NEGLIGIBLE_SLOPE = 1e-11;
// Columns join the descent a little before they are needed, because many cost no more than one.
static const double NEARLY_NEEDED = 0.85;
// A step that leaves more of the imbalance than this calls for new curvature.
static const double SLOW_STEP = 0.2;

static void predict_rows(Net *net, size_t start, size_t count)
{
    double *predictions = net->predictions + start;
    for (size_t i = 0; i < count; i++)
        predictions[i] = net->intercept;
    for (size_t k = 0; k < net->descent.count; k++) {
        const Coordinate *c = &net->descent.coordinates[k];
        if (c->coefficient != 0)
            cblas_daxpy((int)count, c->coefficient,
                        design_column(net->problem.design, c->column) + start, 1, predictions, 1);
    }
}

// Fills in the weighted residuals of some rows and returns their weighted loss.
static double residuals_of(const Net *net, size_t start, size_t count, const double *weights,
                           double *residuals)
{
    const double *predictions = net->predictions + start;
    const double *targets = net->problem.targets + start;
    double loss = 0;
    if (!net->problem.is_logistic) {
        for (size_t i = 0; i < count; i++) {
            residuals[i] = weights[i] * (targets[i] - predictions[i]);
            loss += residuals[i] * (targets[i] - predictions[i]) / 2;
        }
        return loss;
    }
    // Rows of one weight share one logarithm, for as long as their product cannot overflow.
    double product = 1, weight = 0;
    for (size_t i = 0; i < count; i++) {
        if (weights[i] != weight || product > 1e300) {
            loss += weight * log(product);
            product = 1;
            weight = weights[i];
        }
        double size = fabs(predictions[i]), sum = weight > 0 ? 1 + exp(-size) : 1;
        product *= sum;
        residuals[i] = weight * (targets[i] - 0.5 - copysign(1 / sum - 0.5, predictions[i]));
        loss += weight * ((size + predictions[i]) / 2 - targets[i] * predictions[i]);
    }
    return loss + weight * log(product);
}

double net_loss(Net *net, size_t start, size_t count, const double *weights)
{
    double *residuals = reallocate(NULL, count, sizeof *residuals);
    if (!net->problem.is_logistic)
        predict_rows(net, start, count);
    double loss = residuals_of(net, start, count, weights, residuals);
    free(residuals);
    return loss;
}

// Finds predictions, loss and slopes, a block of rows at a time so that memory is read only once.
static void evaluate(Net *net)
{
    const Design *design = net->problem.design;
    size_t block = MAX((size_t)LEAST_BLOCK_ROWS, CACHED_CELLS / (design->columns + 1));
    double *residuals = reallocate(NULL, MIN(block, design->rows), sizeof *residuals);
    net->loss = net->intercept_slope = 0;
    for (size_t start = 0; start < design->rows; start += block) {
        size_t count = MIN(block, design->rows - start);
        predict_rows(net, start, count);
        net->loss += residuals_of(net, start, count, net->problem.weights + start, residuals);
        for (size_t i = 0; i < count; i++)
            net->intercept_slope += residuals[i];
        cblas_dgemv(CblasRowMajor, CblasNoTrans, (int)design->columns, (int)count, 1,
                    design->values + start, (int)design->rows, residuals, 1, start > 0, net->slopes,
                    1);
    }
    free(residuals);
}

static void update_curvature(Net *net)
{
    const Problem *problem = &net->problem;
    for (size_t row = 0; row < problem->design->rows; row++) {
        double variance = 1;
        if (problem->is_logistic) {
            double probability = logistic(-fabs(net->predictions[row]));
            variance = MAX(probability * (1 - probability), 1e-14);
        }
        net->descent.weights[row] = problem->weights[row] * variance;
    }
    descent_reweigh(&net->descent);
    net->is_stale = false;
}

Net net_new(Problem problem, double intercept)
{
    const Design *design = problem.design;
    Net net = {
        .problem = problem,
        .descent = {design, .weights = allocate(design->rows, sizeof(double))},
        .intercept = intercept,
        .predictions = allocate(design->rows, sizeof(double)),
        .slopes = allocate(design->columns, sizeof(double)),
        .target_deviation = weighted_deviation(problem.targets, problem.weights, design->rows),
        .is_coordinate = allocate(design->columns, sizeof(bool)),
    };
    evaluate(&net);
    update_curvature(&net);
    return net;
}

void net_free(Net *net)
{
    free(net->problem.weights);
    free(net->problem.deviations);
    free(net->problem.scales);
    descent_free(&net->descent);
    free(net->predictions);
    free(net->slopes);
    free(net->is_coordinate);
}

double net_first_penalty(const Net *net)
{
    double most = 0;
    for (size_t column = 0; column < net->problem.design->columns; column++)
        if (fabs(net->slopes[column]) >
                NEGLIGIBLE_SLOPE * net->target_deviation * net->problem.deviations[column] &&
            net->problem.deviations[column] > 0)
            most = fmax(most, fabs(net->slopes[column]) / net->problem.scales[column]);
    return most;
}

// A linear model's loss is the descent's own. If that holds every column, it needs no more rows.
static bool is_exact(const Net *net)
{
    return !net->problem.is_logistic && descent_holds_all(&net->descent);
}

typedef struct {
    double imbalance, pull; // the largest of each
} Balance;

// Gives the descent the columns that it needs, with their slopes and penalties.
static Balance prepare_descent(Net *net, double penalty)
{
    const Problem *problem = &net->problem;
    double lasso = penalty * problem->alpha, ridge = penalty * (1 - problem->alpha);
    if (!problem->is_logistic)
        ridge /= net->target_deviation;

    double threshold = is_exact(net) ? -1 : NEARLY_NEEDED * lasso;
    for (uint32_t column = 0; column < problem->design->columns; column++) {
        if (fabs(net->slopes[column]) > threshold * problem->scales[column] &&
            problem->deviations[column] > 0 && !net->is_coordinate[column]) {
            net->is_coordinate[column] = true;
            descent_add(&net->descent, column, problem->deviations[column]);
        }
    }
    Balance balance = {.imbalance = fabs(net->intercept_slope)};
    for (size_t k = 0; k < net->descent.count; k++) {
        Coordinate *c = &net->descent.coordinates[k];
        double scale = problem->scales[c->column];
        c->slope = net->slopes[c->column];
        c->lasso = lasso * scale;
        c->ridge = ridge * scale * scale;
        double excess = imbalance(c), pull = fabs(c->slope) / c->deviation;
        balance = (Balance){MAX(balance.imbalance, excess), MAX(balance.pull, pull)};
    }
    return balance;
}

static double objective(const Net *net)
{
    double sum = net->loss;
    for (size_t k = 0; k < net->descent.count; k++) {
        const Coordinate *c = &net->descent.coordinates[k];
        sum += fabs(c->coefficient) * (c->lasso + c->ridge * fabs(c->coefficient) / 2);
    }
    return sum;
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
    double ceiling = objective(net) * (1 + 1e-11) + 1e-15;

    net->intercept += descend(&net->descent, net->intercept_slope, tolerance);
    if (is_exact(net))
        adopt_slopes(net, before);
    else
        evaluate(net);
    for (int halvings = 0; halvings < MOST_HALVINGS && objective(net) > ceiling; halvings++) {
        net->intercept = (net->intercept + intercept) / 2;
        for (size_t k = 0; k < count; k++)
            coordinates[k].coefficient = (coordinates[k].coefficient + before[k]) / 2;
        evaluate(net);
        net->is_stale = true;
    }
    free(before);
}

bool net_solve(Net *net, double penalty, double precision)
{
    double previous = INFINITY;
    for (size_t step = 0; step < MOST_STEPS; step++) {
        Balance balance = prepare_descent(net, penalty);
        double tolerance = fmax(precision * balance.pull, NEGLIGIBLE_SLOPE * net->target_deviation);
        if (balance.imbalance <= tolerance)
            return true;
        if (net->problem.is_logistic &&
            (net->is_stale || balance.imbalance > SLOW_STEP * previous ||
             descent_reweighs_cheaply(&net->descent)))
            update_curvature(net);
        take_step(net, fmax(tolerance / 2, balance.imbalance / 100));
        previous = balance.imbalance;
    }
    return false;
}
