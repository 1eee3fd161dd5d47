#include "learned/suggest/logistic.h"

#include "algebra/blas.h"
#include "algebra/dense.h"
#include "base/memory.h"
#include "mds/rows.h"

#include <stdlib.h>

enum { MOST_STEPS = 50, MOST_HALVINGS = 30 };
// A step that promises no more than this gain in log likelihood is the last.
static const double TOLERANCE = 0.5;

Cases cases_new(size_t most, size_t width)
{
    Cases cases = {floats_new(most, width), allocate(most, sizeof(bool)),
                   allocate(most, sizeof(float)), allocate(most, sizeof(uint32_t))};
    cases.features.rows = 0;
    return cases;
}

float *add_case(Cases *cases, size_t item, bool truth, double weight)
{
    size_t i = cases->features.rows++;
    cases->items[i] = (uint32_t)item;
    cases->truth[i] = truth;
    cases->weights[i] = (float)weight;
    return floats_row(&cases->features, i);
}

void cases_free(Cases *cases)
{
    free(cases->features.values);
    free(cases->truth);
    free(cases->weights);
    free(cases->items);
}

// The arrays describe each case at the coefficients last given to loss_at(): its log odds, and the
// first two derivatives of its loss by them.
typedef struct {
    const Cases *cases;
    Prior prior;
    float *odds, *slope, *curvature;
} Fit;

static Fit fit_new(const Cases *cases, Prior prior)
{
    size_t count = cases->features.rows;
    float *room = allocate(3 * count, sizeof *room);
    return (Fit){cases, prior, room, room + count, room + 2 * count};
}

static double loss_at(Fit *fit, const float *coefficients)
{
    const Cases *cases = fit->cases;
    const Floats *features = &cases->features;
    double loss = 0;
    for (size_t k = 0; k < features->columns; k++)
        loss += fit->prior.penalty[k] * pow(coefficients[k] - fit->prior.centre[k], 2) / 2;
    for (size_t i = 0; i < features->rows; i++) {
        float odds = floats_dot(floats_row(features, i), coefficients, features->stride);
        // The odds of the less likely outcome cannot overflow.
        float small = expf(-MIN(fabsf(odds), 30)), likelier = 1 / (1 + small);
        float wrongness = cases->truth[i] ? -odds : odds, weight = cases->weights[i];
        float error = wrongness > 0 ? likelier : small * likelier;
        fit->odds[i] = odds;
        fit->slope[i] = weight * (cases->truth[i] ? -error : error);
        fit->curvature[i] = weight * small * likelier * likelier;
        loss += weight * (MAX(wrongness, 0) - logf(likelier));
    }
    return loss;
}

static Matrix hessian_of(const Fit *fit)
{
    Matrix hessian = floats_gram(&fit->cases->features, fit->curvature);
    for (size_t k = 0; k < hessian.rows; k++)
        matrix_row(&hessian, k)[k] += fit->prior.penalty[k];
    return hessian;
}

static Matrix gradient_of(const Fit *fit, const float *coefficients)
{
    const Floats *features = &fit->cases->features;
    float *sums = allocate(features->columns, sizeof *sums);
    BLAS(cblas_sgemv(CblasRowMajor, CblasTrans, (int)features->rows, (int)features->columns, 1,
                     features->values, (int)features->stride, fit->slope, 1, 0, sums, 1));
    Matrix gradient = matrix_new(features->columns, 1);
    for (size_t k = 0; k < gradient.rows; k++)
        gradient.values[k] =
            sums[k] + fit->prior.penalty[k] * (coefficients[k] - fit->prior.centre[k]);
    free(sums);
    return gradient;
}

// Takes as much of a Newton step as gains a fair part of what it promises (Armijo's rule). Returns
// the whole step's promise: what it gains says little, as it may overshoot to about the same loss.
static double take_step(Fit *fit, float *coefficients, double *loss)
{
    Matrix hessian = hessian_of(fit), gradient = gradient_of(fit, coefficients);
    Matrix step = copy_rows(&gradient);
    bool is_solved = cholesky_solve(&hessian, &step);
    double before = *loss, promise = 0;
    for (size_t k = 0; is_solved && k < step.rows; k++)
        promise += gradient.values[k] * step.values[k] / 2;
    for (int halvings = 0; is_solved && halvings <= MOST_HALVINGS; halvings++) {
        // First the whole step downhill, then half of what is left of it back each time.
        double part = halvings ? ldexp(1, -halvings) : -1;
        for (size_t k = 0; k < step.rows; k++)
            coefficients[k] += (float)(part * step.values[k]);
        *loss = loss_at(fit, coefficients);
        if (before - *loss >= fabs(part) * (promise - TOLERANCE) / 2)
            break;
    }
    matrix_free(&hessian);
    matrix_free(&gradient);
    matrix_free(&step);
    return promise;
}

void fit_logistic(const Cases *cases, Prior prior, float *coefficients)
{
    Fit fit = fit_new(cases, prior);
    double loss = loss_at(&fit, coefficients), promise = INFINITY;
    for (size_t step = 0; step < MOST_STEPS && promise > TOLERANCE; step++)
        promise = take_step(&fit, coefficients, &loss);
    free(fit.odds);
}

float *leave_each_out(Cases *cases, Prior prior, const float *coefficients)
{
    Fit fit = fit_new(cases, prior);
    loss_at(&fit, coefficients);
    Matrix hessian = hessian_of(&fit);
    floats_whiten(&cases->features, &hessian);
    for (size_t i = 0; i < cases->features.rows; i++) {
        const float *row = floats_row(&cases->features, i);
        float reach = floats_dot(row, row, cases->features.stride);
        fit.odds[i] += reach * fit.slope[i] / MAX(1 - reach * fit.curvature[i], 1e-4F);
    }
    matrix_free(&hessian);
    return fit.odds;
}
