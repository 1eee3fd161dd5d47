#include "models/regression.h"

#include "base/memory.h"
#include "models/elastic_net.h"
#include "models/folds.h"

#include <stdlib.h>

// The path has ten penalties to a decade and ends four decades below the lasso's first.
// It takes longer steps while they gain nothing.
static const double PATH_STEP = 0.7943282347242815, PATH_DEPTH = 1e-4, LONG_STEP = 0.5;
// No penalty empties a ridge model, so its path starts where that of this alpha would.
static const double LEAST_ALPHA = 0.01;
// On the path, a penalty need only be told from its neighbours.
static const double PATH_PRECISION = 0.02, FINAL_PRECISION = 1e-8;
// The search ends when the held-out loss has not been clearly better for some steps, if it is now
// clearly worse than its best or the training rows are known by heart.
static const double CLEARLY_BETTER = 0.998, CLEARLY_WORSE = 1.1, BY_HEART = 0.1;
enum { PATIENCE = 3, PARALLEL_CELLS = 20000 };

typedef struct {
    const Tuning *tuning;
    bool is_logistic;
    Design design;
    double *targets; // normalised, unless they are yes or no
    Units target_units;
    double *weights;
    size_t folds, *fold_starts; // of the inner cross-validation
} Regression;

// Weighs the rows outside a fold, and returns the best intercept for them.
static double weigh_rows(const Regression *r, size_t start, size_t end, double *weights)
{
    double total = 0, yes = 0, no = 0;
    for (size_t row = 0; row < r->design.rows; row++) {
        weights[row] = row < start || row >= end ? r->weights[row] : 0;
        total += weights[row];
        yes += weights[row] * r->targets[row];
        no += weights[row] * (1 - r->targets[row]);
    }
    bool is_mixed = r->is_logistic && yes > 0 && no > 0, balance = is_mixed && r->tuning->balance;
    for (size_t row = 0; row < r->design.rows; row++)
        weights[row] /= !balance ? total : r->targets[row] != 0 ? 2 * yes : 2 * no;

    if (!r->is_logistic)
        return yes / total;
    if (is_mixed)
        return balance ? 0 : log(yes / no);
    // Half a row of each answer keeps the odds finite where only one was seen.
    return copysign(log(2 * (double)(r->design.rows - (end - start)) + 1), yes - no);
}

// A net that knows nothing of the fold's rows: even its scales and its features come from the rest.
static Net net_without(const Regression *r, size_t start, size_t end)
{
    size_t rows = r->design.rows, columns = r->design.columns;
    const Tuning *tuning = r->tuning;
    Problem problem = {
        .design = &r->design,
        .targets = r->targets,
        .is_logistic = r->is_logistic,
        .alpha = tuning->alpha,
        .weights = allocate(rows, sizeof(double)),
        .deviations = allocate(columns, sizeof(double)),
        .scales = allocate(columns, sizeof(double)),
    };
    double intercept = weigh_rows(r, start, end, problem.weights);
    for (size_t column = 0; column < columns; column++) {
        const double *values = design_column(&r->design, column);
        if (tuning->screen < 1 &&
            chi_square_p(values, r->targets, problem.weights, rows) > tuning->screen)
            continue;
        problem.deviations[column] = weighted_deviation(values, problem.weights, rows);
        problem.scales[column] =
            tuning->no_scale ? 1 / r->design.units[column].unit : problem.deviations[column];
    }
    return net_new(problem, intercept);
}

static bool is_large(const Regression *r)
{
    return r->design.rows * r->design.columns > PARALLEL_CELLS;
}

// Walks every fold's net down the path in step, so as to stop when they have begun to overfit.
static double least_loss_penalty(const Regression *r, Net *nets, const Net *whole, double top,
                                 double bottom)
{
    double *losses = allocate(r->folds, sizeof *losses);
    double best = top, least = INFINITY, penalty = top;
    for (size_t idle = 0; penalty > bottom * sqrt(PATH_STEP); idle++) {
#pragma omp parallel for schedule(dynamic) if (is_large(r))
        for (size_t fold = 0; fold < r->folds; fold++) {
            size_t start = r->fold_starts[fold], count = r->fold_starts[fold + 1] - start;
            net_solve(&nets[fold], penalty, PATH_PRECISION);
            losses[fold] = net_loss(&nets[fold], start, count, whole->problem.weights + start);
        }
        double held_out = 0, trained = 0;
        for (size_t fold = 0; fold < r->folds; fold++) {
            held_out += losses[fold];
            trained += nets[fold].loss / (double)r->folds;
        }
        if (held_out < least * CLEARLY_BETTER)
            idle = 0;
        if (held_out < least) {
            least = held_out;
            best = penalty;
        }
        if (idle >= PATIENCE && (held_out > least * CLEARLY_WORSE || trained < held_out * BY_HEART))
            break;
        penalty *= idle >= PATIENCE ? LONG_STEP : PATH_STEP;
    }
    free(losses);
    return best;
}

static double choose_penalty(const Regression *r, const Net *whole, double top, double bottom)
{
    size_t count = r->folds > 1 ? r->folds : 0;
    Net *nets = allocate(count, sizeof *nets);
#pragma omp parallel for schedule(dynamic) if (is_large(r))
    for (size_t fold = 0; fold < count; fold++)
        nets[fold] = net_without(r, r->fold_starts[fold], r->fold_starts[fold + 1]);

    // Where one fold holds all there is to learn, nothing can be tried out: take a firm penalty.
    bool can_validate = count > 0;
    for (size_t fold = 0; fold < count; fold++)
        can_validate &= nets[fold].target_deviation > 0;
    double penalty = can_validate ? least_loss_penalty(r, nets, whole, top, bottom)
                                  : net_first_penalty(whole) / 10;

    for (size_t fold = 0; fold < count; fold++)
        net_free(&nets[fold]);
    free(nets);
    return penalty;
}

// Deals the examples into inner folds, and lays out the rows of each fold side by side.
static Regression regression_new(const Examples *examples, bool is_logistic, const Tuning *tuning)
{
    size_t count = examples->count;
    uint32_t *strata = allocate(count, sizeof *strata), *rows = allocate(count, sizeof *rows);
    for (size_t i = 0; is_logistic && i < count; i++)
        strata[i] = examples->targets[i] != 0;
    size_t wanted = isnan(tuning->penalty) ? tuning->inner_folds : 1;
    Folds folds = make_folds(count, wanted, strata, examples->groups, tuning->seed);

    Regression r = {
        .tuning = tuning,
        .is_logistic = is_logistic,
        .targets = allocate(count, sizeof(double)),
        .weights = allocate(count, sizeof(double)),
        .folds = folds.count,
        .fold_starts = allocate(folds.count + 1, sizeof(size_t)),
    };
    for (size_t fold = 0, row = 0; fold < folds.count; r.fold_starts[++fold] = row) {
        for (size_t i = 0; i < count; i++) {
            if (folds.of[i] == fold) {
                rows[row] = examples->rows[i];
                r.weights[row] = examples->weights[i];
                r.targets[row++] = examples->targets[i];
            }
        }
    }
    r.design = design_new(examples->features, rows, count, tuning->min_share);
    r.target_units = is_logistic ? (Units){0, 1} : normalise(r.targets, count);
    free(folds.of);
    free(strata);
    free(rows);
    return r;
}

static int by_feature(const void *a, const void *b)
{
    uint32_t first = ((const Term *)a)->feature, second = ((const Term *)b)->feature;
    return (first > second) - (first < second);
}

// Copies the net's coefficients, in the units of the features and the targets.
static void keep_terms(Predictor *predictor, const Regression *r, const Net *net)
{
    predictor->intercept = r->target_units.centre + r->target_units.unit * net->intercept;
    predictor->terms = allocate(net->descent.count, sizeof(Term));
    for (size_t k = 0; k < net->descent.count; k++) {
        const Coordinate *c = &net->descent.coordinates[k];
        if (c->coefficient == 0)
            continue;
        Units units = r->design.units[c->column];
        double weight = c->coefficient * r->target_units.unit / units.unit;
        predictor->intercept -= weight * units.centre;
        predictor->terms[predictor->count++] =
            (Term){r->design.features[c->column], weight, .deviation = c->deviation * units.unit};
    }
    qsort(predictor->terms, predictor->count, sizeof(Term), by_feature);
}

Predictor fit_regression(const Examples *examples, ModelKind kind, const Tuning *tuning)
{
    Regression r = regression_new(examples, kind == MODEL_LOGISTIC, tuning);
    Net net = net_without(&r, 0, 0);
    Predictor predictor = {kind, examples->count, tuning->alpha, fmax(tuning->penalty, 0),
                           .base_rate = net.intercept};
    double first = net.target_deviation > 0 ? net_first_penalty(&net) : 0;
    if (first > 0) {
        double top = first / fmax(tuning->alpha, LEAST_ALPHA), bottom = first * PATH_DEPTH;
        if (isnan(tuning->penalty))
            predictor.penalty = choose_penalty(&r, &net, top, bottom) * r.target_units.unit;
        // Each solution is the start for the next, which is quicker than one leap.
        double goal = predictor.penalty / r.target_units.unit;
        while ((top *= LONG_STEP) > fmax(goal, bottom))
            net_solve(&net, top, PATH_PRECISION);
        predictor.is_unfinished = !net_solve(&net, goal, FINAL_PRECISION);
    }
    keep_terms(&predictor, &r, &net);

    net_free(&net);
    design_free(&r.design);
    free(r.targets);
    free(r.weights);
    free(r.fold_starts);
    return predictor;
}

Predictor opposite_of(const Predictor *predictor)
{
    Predictor opposite = *predictor;
    opposite.intercept = 0 - predictor->intercept;
    opposite.base_rate = 0 - predictor->base_rate;
    opposite.terms = allocate(predictor->count, sizeof(Term));
    for (size_t k = 0; k < predictor->count; k++) {
        opposite.terms[k] = predictor->terms[k];
        opposite.terms[k].weight *= -1;
    }
    return opposite;
}
