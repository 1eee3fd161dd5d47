#include "suggest/newton.h"

#include "algebra/dense.h"
#include "base/memory.h"

#include <cblas.h>
#include <stdlib.h>

enum { MOST_STEPS = 50, MOST_HALVINGS = 30, PIECE = 128 };
// The gain in log likelihood at which a step is the last.
static const double TOLERANCE = 0.5;

double *add_case(Cases *cases, Case added)
{
    size_t i = cases->count++;
    cases->cases = grow(cases->cases, &cases->case_capacity, cases->count, sizeof added);
    cases->features = grow(cases->features, &cases->feature_capacity, cases->count * cases->width,
                           sizeof(double));
    cases->cases[i] = added;
    return cases->features + i * cases->width;
}

void cases_free(Cases *cases)
{
    free(cases->cases);
    free(cases->features);
}

typedef struct {
    const Cases *cases;
    Prior prior;
    double *odds, *probabilities; // of each case, at the weights last given to loss_at()
    Matrix hessian, gradient;
} Fit;

static double loss_at(Fit *fit, const double *weights)
{
    const Cases *cases = fit->cases;
    double loss = 0;
    for (size_t k = 0; k < cases->width; k++)
        loss += fit->prior.penalty[k] * pow(weights[k] - fit->prior.centre[k], 2) / 2;
    cblas_dgemv(CblasRowMajor, CblasNoTrans, (int)cases->count, (int)cases->width, 1,
                cases->features, (int)cases->width, weights, 1, 0, fit->odds, 1);
    for (size_t i = 0; i < cases->count; i++) {
        double odds = fit->odds[i], small = exp(-fabs(odds));
        fit->probabilities[i] = (odds > 0 ? 1 : small) / (1 + small);
        double wrongness = cases->cases[i].truth ? -odds : odds;
        loss += cases->cases[i].weight * (MAX(wrongness, 0) + log(1 + small));
    }
    return loss;
}

static double slope(const Fit *fit, size_t i)
{
    return fit->cases->cases[i].weight * (fit->probabilities[i] - fit->cases->cases[i].truth);
}

static double curvature(const Fit *fit, size_t i)
{
    return fit->cases->cases[i].weight * fit->probabilities[i] * (1 - fit->probabilities[i]);
}

// Fills the gradient and the Hessian's upper triangle.
static void differentiate(Fit *fit, const double *weights)
{
    size_t width = fit->cases->width;
    memset(fit->hessian.values, 0, width * width * sizeof(double));
    double *gradient = fit->gradient.values;
    for (size_t k = 0; k < width; k++) {
        gradient[k] = fit->prior.penalty[k] * (weights[k] - fit->prior.centre[k]);
        matrix_row(&fit->hessian, k)[k] = fit->prior.penalty[k];
    }
    double *scaled = allocate(PIECE * width, sizeof *scaled);
    for (size_t first = 0; first < fit->cases->count; first += PIECE) {
        size_t count = MIN(PIECE, fit->cases->count - first);
        for (size_t i = 0; i < count; i++) {
            const double *features = fit->cases->features + (first + i) * width;
            double root = sqrt(curvature(fit, first + i)), error = slope(fit, first + i);
            for (size_t k = 0; k < width; k++) {
                scaled[i * width + k] = root * features[k];
                gradient[k] += error * features[k];
            }
        }
        cblas_dsyrk(CblasRowMajor, CblasUpper, CblasTrans, (int)width, (int)count, 1, scaled,
                    (int)width, 1, fit->hessian.values, (int)width);
    }
    free(scaled);
}

// Takes as much of a Newton step as lowers the loss. Returns the new loss.
static double take_step(Fit *fit, double *weights, double loss)
{
    size_t width = fit->cases->width;
    differentiate(fit, weights);
    if (!cholesky_solve(&fit->hessian, &fit->gradient))
        return loss;
    double *step = fit->gradient.values;
    cblas_daxpy((int)width, -1, step, 1, weights, 1);
    double reached = loss_at(fit, weights);
    for (int halving = 1; halving <= MOST_HALVINGS && reached > loss; halving++) {
        cblas_daxpy((int)width, ldexp(1, -halving), step, 1, weights, 1);
        reached = loss_at(fit, weights);
    }
    return reached;
}

// Approximate leave-one-out (Rahnama Rad and Maleki 2020).
static void leave_each_out(Fit *fit, const double *weights, double *left_out)
{
    const Cases *cases = fit->cases;
    differentiate(fit, weights);
    Matrix inverse = matrix_new(cases->width, cases->width);
    for (size_t k = 0; k < cases->width; k++)
        matrix_row(&inverse, k)[k] = 1;
    cholesky_solve(&fit->hessian, &inverse);
    Matrix features = {.rows = cases->count, .columns = cases->width, .values = cases->features};
    Matrix solved = matrix_product(&features, AS_IS, &inverse, AS_IS);
    for (size_t i = 0; i < cases->count; i++) {
        double reach = log_odds(matrix_row(&solved, i), matrix_row(&features, i), cases->width);
        left_out[i] = fit->odds[i] + reach * slope(fit, i) / (1 - reach * curvature(fit, i));
    }
    matrix_free(&inverse);
    matrix_free(&solved);
}

void fit_logistic_newton(const Cases *cases, Prior prior, double *weights, double *left_out)
{
    Fit fit = {cases,
               prior,
               allocate(cases->count, sizeof(double)),
               allocate(cases->count, sizeof(double)),
               matrix_new(cases->width, cases->width),
               matrix_new(cases->width, 1)};
    double loss = loss_at(&fit, weights), gain = INFINITY;
    for (size_t step = 0; step < MOST_STEPS && gain > TOLERANCE; step++) {
        double reached = take_step(&fit, weights, loss);
        gain = loss - reached;
        loss = reached;
    }
    if (left_out)
        leave_each_out(&fit, weights, left_out);
    free(fit.odds);
    free(fit.probabilities);
    matrix_free(&fit.hessian);
    matrix_free(&fit.gradient);
}
