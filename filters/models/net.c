#include "models/net.h"

#include "base/memory.h"
#include "base/threads.h"

#include <math.h>
#include <stdlib.h>

enum { CACHED_CELLS = 1 << 15, LEAST_BLOCK_ROWS = 512 };

// Keeps a step finite where every row is predicted with certainty.
static const double LEAST_VARIANCE = 1e-14;

VECTORISED static double sum_of(const double *values, size_t count)
{
    double sum = 0;
#pragma omp simd reduction(+ : sum)
    for (size_t i = 0; i < count; i++)
        sum += values[i];
    return sum;
}

double *net_coefficients(const Net *net)
{
    double *coefficients = allocate(net->problem.design->columns, sizeof *coefficients);
    for (size_t k = 0; k < net->descent.count; k++)
        coefficients[net->descent.coordinates[k].column] = net->descent.coordinates[k].coefficient;
    return coefficients;
}

static void predict_rows(Net *net, const double *coefficients, size_t start, size_t count)
{
    for (size_t row = start; row < start + count; row++)
        net->predictions[row] = net->intercept;
    design_combine(net->problem.design, start, count, coefficients, net->predictions + start);
}

// Of weight * log(1 + odds). Rows of one weight share one logarithm, for as long as their product
// cannot overflow.
static double sum_of_logarithms(const double *odds, const double *weights, size_t count)
{
    double sum = 0;
    for (size_t i = 0; i < count;) {
        double weight = weights[i], product = 1;
        for (; i < count && weights[i] == weight && product < 1e300; i++)
            product *= 1 + odds[i];
        sum += weight * log(product);
    }
    return sum;
}

// Returns the loss of some rows under these weights, and fills in its first two derivatives by each
// row's prediction: the weighted residuals, and the curvatures.
VECTORISED static double loss_of(const Net *net, size_t start, size_t count, const double *weights,
                                 double *residuals, double *curvatures)
{
    const double *predictions = net->predictions + start;
    const double *targets = net->problem.targets + start;
    double loss = 0;
    if (!net->problem.is_logistic) {
        for (size_t i = 0; i < count; i++) {
            residuals[i] = weights[i] * (targets[i] - predictions[i]);
            curvatures[i] = weights[i];
            loss += residuals[i] * (targets[i] - predictions[i]) / 2;
        }
        return loss;
    }
    // The odds against the likelier answer are at most 1, so nothing overflows.
    double *odds = curvatures;
    for (size_t i = 0; i < count; i++)
        odds[i] = weights[i] > 0 ? exp(-fabs(predictions[i])) : 0;
    loss = sum_of_logarithms(odds, weights, count);
#pragma omp simd reduction(+ : loss)
    for (size_t i = 0; i < count; i++) {
        double likelier = 1 / (1 + odds[i]), score = predictions[i];
        residuals[i] = weights[i] * (targets[i] - 0.5 - copysign(likelier - 0.5, score));
        curvatures[i] = weights[i] * (odds[i] * likelier * likelier + LEAST_VARIANCE);
        loss += weights[i] * ((fabs(score) + score) / 2 - targets[i] * score);
    }
    return loss;
}

double net_loss(Net *net, size_t start, size_t count, const double *weights)
{
    if (!net->problem.is_logistic) {
        double *coefficients = net_coefficients(net);
        predict_rows(net, coefficients, start, count);
        free(coefficients);
    }
    double *unused = reallocate(NULL, 2 * count, sizeof *unused);
    double loss = loss_of(net, start, count, weights, unused, unused + count);
    free(unused);
    return loss;
}

// It takes a block of rows at a time, so that memory is read only once.
void net_evaluate_at(Net *net, const double *coefficients)
{
    const Design *design = net->problem.design;
    size_t block = MAX((size_t)LEAST_BLOCK_ROWS, CACHED_CELLS / (design->columns + 1));
    double *residuals = reallocate(NULL, MIN(block, design->rows), sizeof *residuals);
    double loss = 0, intercept_slope = 0;
    memset(net->slopes, 0, design->columns * sizeof *net->slopes);
    for (size_t start = 0; start < design->rows; start += block) {
        size_t count = MIN(block, design->rows - start);
        if (coefficients)
            predict_rows(net, coefficients, start, count);
        loss += loss_of(net, start, count, net->problem.weights + start, residuals,
                        net->curvatures + start);
        intercept_slope += sum_of(residuals, count);
        design_correlate(design, start, count, net->problem.deviations, residuals, net->slopes);
    }
    net->loss = loss;
    net->intercept_slope = intercept_slope;
    net->total_curvature = sum_of(net->curvatures, design->rows);
    free(residuals);
}

void net_evaluate(Net *net)
{
    double *coefficients = net_coefficients(net);
    net_evaluate_at(net, coefficients);
    free(coefficients);
}

double net_objective(const Net *net)
{
    double sum = net->loss;
    for (size_t k = 0; k < net->descent.count; k++) {
        const Coordinate *c = &net->descent.coordinates[k];
        sum += fabs(c->coefficient) * (c->lasso + c->ridge * fabs(c->coefficient) / 2);
    }
    return sum;
}

double net_ceiling(const Net *net)
{
    return net_objective(net) * (1 + 1e-11) + 1e-15;
}
