#include "models/regression.h"

#include "base/memory.h"
#include "models/elastic_net.h"
#include "models/folds.h"

#include <stdlib.h>

// The path has ten penalties to a decade and ends four decades below the lasso's first.
static const double PATH_STEP = 0.7943282347242815, PATH_DEPTH = 1e-4;
// No penalty empties a ridge model, so its path starts where that of this alpha would.
static const double LEAST_ALPHA = 0.01;
// On the path, a penalty need only be told from its neighbours.
static const double PATH_PRECISION = 0.02, FINAL_PRECISION = 1e-8;
// The search ends once the held-out loss stands this far above its best, some steps after it.
static const double CLEARLY_WORSE = 1.1;
enum { PATIENCE = 3, PARALLEL_CELLS = 20000 };

typedef struct {
    const Tuning *tuning;
    bool is_logistic;
    Design design;
    double *targets; // normalised, unless they are yes or no
    Units target_units;
    Folds folds;
} Regression;

static bool is_held_out(const Regression *r, size_t row, uint32_t fold)
{
    return fold != NO_FOLD && r->folds.of[row] == fold;
}

// Weighs the rows outside a fold, and returns the best intercept for them.
static double weigh_rows(const Regression *r, uint32_t fold, double *weights)
{
    double count = 0, sum = 0;
    for (size_t row = 0; row < r->design.rows; row++) {
        weights[row] = !is_held_out(r, row, fold);
        count += weights[row];
        sum += weights[row] * r->targets[row];
    }
    bool is_mixed = r->is_logistic && sum > 0 && sum < count;
    bool balance = is_mixed && r->tuning->balance;
    for (size_t row = 0; row < r->design.rows; row++)
        weights[row] /= !balance ? count : r->targets[row] != 0 ? 2 * sum : 2 * (count - sum);

    if (!r->is_logistic)
        return sum / count;
    // Half a row of each answer keeps the odds finite where only one was seen.
    return balance    ? 0
           : is_mixed ? log(sum / (count - sum))
                      : log((sum + 0.5) / (count - sum + 0.5));
}

// A net that knows nothing of the fold's rows: even its scales and its features come from the rest.
static Net net_without(const Regression *r, uint32_t fold)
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
    double intercept = weigh_rows(r, fold, problem.weights);
    for (size_t column = 0; column < columns; column++) {
        const double *values = design_column(&r->design, column);
        if ((tuning->min_share > 0 &&
             varied_share(values, problem.weights, rows) < tuning->min_share) ||
            (tuning->screen < 1 &&
             chi_square_p(values, r->targets, problem.weights, rows) > tuning->screen))
            continue;
        problem.deviations[column] = weighted_deviation(values, problem.weights, rows);
        problem.scales[column] =
            tuning->no_scale ? 1 / r->design.units[column].unit : problem.deviations[column];
    }
    return net_new(problem, intercept);
}

static Folds inner_folds(const Regression *r, const uint32_t *groups)
{
    uint32_t *strata = allocate(r->design.rows, sizeof *strata);
    for (size_t row = 0; r->is_logistic && row < r->design.rows; row++)
        strata[row] = r->targets[row] != 0;
    Folds folds =
        make_folds(r->design.rows, r->tuning->inner_folds, strata, groups, r->tuning->seed);
    free(strata);
    return folds;
}

// Walks every fold's net down the path in step, so as to stop when they have begun to overfit.
static double least_loss_penalty(const Regression *r, Net *nets, const Net *whole, double top,
                                 double bottom)
{
    double best = top, least = INFINITY, penalty = top;
    for (size_t since_best = 1; penalty > bottom * PATH_STEP * 1.01; since_best++) {
#pragma omp parallel for schedule(dynamic) if (r->design.rows * r->design.columns > PARALLEL_CELLS)
        for (size_t fold = 0; fold < r->folds.count; fold++)
            net_solve(&nets[fold], penalty, PATH_PRECISION);

        double loss = 0;
        for (size_t row = 0; row < r->design.rows; row++)
            loss += whole->problem.weights[row] * net_row_loss(&nets[r->folds.of[row]], row);
        if (loss < least) {
            least = loss;
            best = penalty;
            since_best = 0;
        } else if (since_best >= PATIENCE && loss > CLEARLY_WORSE * least) {
            break;
        }
        penalty *= PATH_STEP;
    }
    return best;
}

static double choose_penalty(Regression *r, const uint32_t *groups, const Net *whole, double top,
                             double bottom)
{
    r->folds = inner_folds(r, groups);
    size_t count = r->folds.count > 1 ? r->folds.count : 0;
    Net *nets = allocate(count, sizeof *nets);
#pragma omp parallel for schedule(dynamic) if (r->design.rows * r->design.columns > PARALLEL_CELLS)
    for (uint32_t fold = 0; fold < count; fold++)
        nets[fold] = net_without(r, fold);

    // Where one fold holds all there is to learn, nothing can be tried out: take a firm penalty.
    bool can_validate = count > 0;
    for (size_t fold = 0; fold < count; fold++)
        can_validate &= nets[fold].target_deviation > 0;
    double penalty = can_validate ? least_loss_penalty(r, nets, whole, top, bottom) : top / 10;

    for (size_t fold = 0; fold < count; fold++)
        net_free(&nets[fold]);
    free(nets);
    free(r->folds.of);
    return penalty;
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
            (Term){c->column, weight, .deviation = c->deviation * units.unit};
    }
    qsort(predictor->terms, predictor->count, sizeof(Term), by_feature);
}

Predictor fit_regression(const Examples *examples, ModelKind kind, const Tuning *tuning)
{
    Regression r = {
        .tuning = tuning,
        .is_logistic = kind == MODEL_LOGISTIC,
        .design = design_new(examples->features, examples->rows, examples->count),
        .targets = allocate(examples->count, sizeof(double)),
    };
    memcpy(r.targets, examples->targets, examples->count * sizeof *r.targets);
    r.target_units = r.is_logistic ? (Units){0, 1} : normalise(r.targets, examples->count);

    Net net = net_without(&r, NO_FOLD);
    Predictor predictor = {kind, examples->count, tuning->alpha, fmax(tuning->penalty, 0),
                           .base_rate = net.intercept};
    double first = net.target_deviation > 0 ? net_first_penalty(&net) : 0;
    if (first > 0) {
        double top = first / fmax(tuning->alpha, LEAST_ALPHA), bottom = first * PATH_DEPTH;
        if (isnan(tuning->penalty))
            predictor.penalty =
                choose_penalty(&r, examples->groups, &net, top, bottom) * r.target_units.unit;
        // Each solution is the start for the next, which is quicker than one leap.
        double goal = predictor.penalty / r.target_units.unit;
        while ((top /= 2) > fmax(goal, bottom))
            net_solve(&net, top, PATH_PRECISION);
        predictor.is_unfinished = !net_solve(&net, goal, FINAL_PRECISION);
    }
    keep_terms(&predictor, &r, &net);

    net_free(&net);
    design_free(&r.design);
    free(r.targets);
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
