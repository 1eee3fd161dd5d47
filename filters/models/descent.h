// Coordinate descent on penalised weighted least squares: the step that the elastic net repeats.
#pragma once

#include "models/design.h"

#include <math.h>
#include <stdbool.h>

// A column that may have a coefficient. Its penalty is lasso * |b| + ridge * b² / 2.
typedef struct {
    uint32_t column;
    double coefficient;
    double slope; // how fast the loss falls as the coefficient grows
    double lasso, ridge;
    double deviation;       // the unit in which slopes are held to a tolerance
    double mean, curvature; // of the column, under the rows' weights
} Coordinate;

// Starts as {design, weights}. Coordinates are added and never removed.
typedef struct {
    const Design *design;
    double *weights; // of the rows, as descent_reweigh() last gave them
    double total_weight;
    Coordinate *coordinates;
    size_t count, capacity;
    size_t measured; // the coordinates whose means and products are up to date
    double *gram;    // products of the centred columns, while there are few enough
    size_t stride;
} Descent;

void descent_add(Descent *descent, uint32_t column, double deviation);
void descent_reweigh(Descent *descent, const double *weights);

// Whether the slopes of all columns can follow the coefficients without a look at the rows.
bool descent_holds_all(const Descent *descent);
// Without the columns' products, a change of weights costs no more than a few sweeps.
bool descent_uses_gram(const Descent *descent);

// Moves the coefficients from where they are, with the slopes given there, until no slope is out of
// balance with its penalty by more than the tolerance. Returns how far the intercept moves.
double descend(Descent *descent, double intercept_slope, double tolerance);

// How far a slope is from what the penalty asks at this coefficient.
static inline double imbalance(const Coordinate *c)
{
    // No branch on the signs, which a processor could not guess.
    double pull = c->slope - c->ridge * c->coefficient;
    double excess = c->coefficient != 0 ? fabs(pull - copysign(c->lasso, c->coefficient))
                                        : fabs(pull) - c->lasso;
    return (excess > 0 ? excess : 0) / c->deviation;
}
