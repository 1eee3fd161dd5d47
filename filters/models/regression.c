#include "models/regression.h"

#include "base/memory.h"
#include "models/elastic_net.h"
#include "models/folds.h"

#include <stdlib.h>

// The path has five penalties to a decade, and ends four decades below the lasso's first. A ridge's
// loss changes more slowly, so it takes long steps; so does any path while it gains nothing.
static const double SHORT_STEP = 0.63, LONG_STEP = 0.4, PATH_DEPTH = 1e-4;
// No penalty empties a ridge model, so its path starts where that of this alpha would.
static const double LEAST_ALPHA = 0.1;
// On the path, a penalty need only be told from its neighbours. One that was chosen there is too
// rough to be worth the precision of one that was given.
static const double PATH_PRECISION = 0.1, CHOSEN_PRECISION = 1e-3, GIVEN_PRECISION = 1e-8;
// The search ends when the held-out loss has not been clearly better for some steps, if it is now
// clearly worse than its best or the training rows are known by heart.
static const double CLEARLY_BETTER = 0.998, CLEARLY_WORSE = 1.03, BY_HEART = 0.1;
enum { PATIENCE = 2, PARALLEL_CELLS = 20000 };
// What is tried against a plain ridge, and by how many standard errors it must win. The margin
// keeps noise from choosing, which would cost more than the choice gains.
static const double EVEN_MIX = 0.5, MILD_SCREEN = 0.25, MARGIN = 1.5;

typedef struct {
    const Tuning *tuning;
    bool is_logistic;
    bool is_large; // enough for its folds to run in parallel
    Design design;
    double *targets; // normalised, unless they are yes or no
    Units target_units;
    double *weights;
    size_t folds, *fold_starts; // of the inner cross-validation
} Regression;

// One of the ways to fit, among which the inner folds choose.
typedef struct {
    double alpha, screen;
} Candidate;

// How a candidate did at its best penalty.
typedef struct {
    Candidate candidate;
    double penalty;
    double losses[MAX_INNER_FOLDS]; // held out; the first is infinite if none could be
} Trial;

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

static bool chooses_mix(const Tuning *tuning)
{
    return isnan(tuning->alpha) && isnan(tuning->penalty);
}

// glmnet's scale is the deviation. That lets a feature which few rows have grow a large weight
// cheaply, so where no setting of glmnet's is given, the scale is the range: 1, in stored values.
static double scale_of(const Regression *r, size_t column, double deviation)
{
    if (r->tuning->no_scale)
        return 1 / r->design.units[column].unit;
    return chooses_mix(r->tuning) ? 1 : deviation;
}

// A net that is fitted, screened and standardised without the rows of a fold.
static Net net_without(const Regression *r, Candidate candidate, size_t start, size_t end)
{
    size_t rows = r->design.rows, columns = r->design.columns;
    Problem problem = {
        .design = &r->design,
        .targets = r->targets,
        .is_logistic = r->is_logistic,
        .alpha = candidate.alpha,
        .weights = allocate(rows, sizeof(double)),
        .deviations = allocate(columns, sizeof(double)),
        .scales = allocate(columns, sizeof(double)),
    };
    double intercept = weigh_rows(r, start, end, problem.weights);
    for (size_t column = 0; column < columns; column++) {
        const double *values = design_column(&r->design, column);
        if (candidate.screen < 1 &&
            chi_square_p(values, r->targets, problem.weights, rows) > candidate.screen)
            continue;
        problem.deviations[column] = weighted_deviation(values, problem.weights, rows);
        problem.scales[column] = scale_of(r, column, problem.deviations[column]);
    }
    return net_new(problem, intercept);
}

static double path_top(const Net *net)
{
    return net_first_penalty(net) / fmax(net->problem.alpha, LEAST_ALPHA);
}

// Walks every fold's net down the path in step, so as to stop when they have begun to overfit.
static void walk_path(const Regression *r, Net *nets, const Net *whole, Trial *trial)
{
    double bottom = net_first_penalty(whole) * PATH_DEPTH, losses[MAX_INNER_FOLDS];
    double least = INFINITY, penalty = trial->penalty = path_top(whole);
    for (size_t idle = 0; penalty > bottom; idle++) {
#pragma omp parallel for schedule(dynamic) if (r->is_large)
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
            trial->penalty = penalty;
            memcpy(trial->losses, losses, r->folds * sizeof *losses);
        }
        if (idle >= PATIENCE && (held_out > least * CLEARLY_WORSE || trained < held_out * BY_HEART))
            break;
        penalty *= idle >= PATIENCE || whole->problem.alpha == 0 ? LONG_STEP : SHORT_STEP;
    }
}

static Trial try_candidate(const Regression *r, Candidate candidate)
{
    Net whole = net_without(r, candidate, 0, 0), *nets = allocate(r->folds, sizeof *nets);
    double first = net_first_penalty(&whole);
    size_t count = r->folds > 1 && first > 0 ? r->folds : 0;
#pragma omp parallel for schedule(dynamic) if (r->is_large)
    for (size_t fold = 0; fold < count; fold++)
        nets[fold] = net_without(r, candidate, r->fold_starts[fold], r->fold_starts[fold + 1]);

    // Where one fold holds all there is to learn, nothing can be tried out: take a firm penalty.
    Trial trial = {candidate, first / 10, {INFINITY}};
    bool can_validate = count > 0;
    for (size_t fold = 0; fold < count; fold++)
        can_validate &= nets[fold].target_deviation > 0;
    if (can_validate)
        walk_path(r, nets, &whole, &trial);

    for (size_t fold = 0; fold < count; fold++)
        net_free(&nets[fold]);
    free(nets);
    net_free(&whole);
    return trial;
}

// Tries a candidate, which takes the lead if its loss is lower by MARGIN standard errors of the
// difference among the folds.
static void challenge(const Regression *r, Trial *best, Candidate candidate)
{
    Trial trial = try_candidate(r, candidate);
    double sum = 0, squares = 0, folds = (double)r->folds;
    for (size_t fold = 0; fold < r->folds; fold++) {
        double gain = best->losses[fold] - trial.losses[fold];
        sum += gain;
        squares += gain * gain;
    }
    if (sum == INFINITY || sum > MARGIN * sqrt(fmax(0, folds * squares - sum * sum) / (folds - 1)))
        *best = trial;
}

// Settles in the inner folds whatever the tuning leaves open.
static Trial choose(const Regression *r)
{
    const Tuning *tuning = r->tuning;
    double alpha = chooses_mix(tuning) ? 0 : isnan(tuning->alpha) ? EVEN_MIX : tuning->alpha;
    Candidate plain = {alpha, .screen = isnan(tuning->screen) ? 1 : tuning->screen};
    if (!isnan(tuning->penalty))
        return (Trial){plain, .penalty = tuning->penalty / r->target_units.unit};

    Trial best = try_candidate(r, plain);
    if (chooses_mix(tuning) && isnan(tuning->screen))
        challenge(r, &best, (Candidate){0, MILD_SCREEN});
    if (chooses_mix(tuning))
        challenge(r, &best, (Candidate){EVEN_MIX, plain.screen});
    return best;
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
                r.weights[row] = examples->weights[examples->rows[i]];
                r.targets[row++] = examples->targets[i];
            }
        }
    }
    r.design = design_new(examples->inputs.matrix, rows, count, tuning->min_share);
    r.is_large = count * r.design.columns > PARALLEL_CELLS;
    r.target_units = is_logistic ? (Units){0, 1} : normalise(r.targets, count);
    free(folds.of);
    free(strata);
    free(rows);
    return r;
}

// Copies the net's coefficients, in the units of the features and the targets.
static void keep_terms(Predictor *predictor, const Regression *r, const Net *net)
{
    predictor->intercept = r->target_units.centre + r->target_units.unit * net->intercept;
    predictor->terms = allocate(net->descent.count, sizeof(Term));
    double *coefficients = net_coefficients(net);
    for (size_t column = 0; column < r->design.columns; column++) {
        if (coefficients[column] == 0)
            continue;
        Units units = r->design.units[column];
        double weight = coefficients[column] * r->target_units.unit / units.unit;
        predictor->intercept -= weight * units.centre;
        predictor->terms[predictor->count++] =
            (Term){r->design.features[column], weight,
                   .deviation = net->problem.deviations[column] * units.unit};
    }
    free(coefficients);
}

Predictor fit_regression(const Examples *examples, ModelKind kind, const Tuning *tuning)
{
    Regression r = regression_new(examples, kind == MODEL_LOGISTIC, tuning);
    Trial trial = choose(&r);
    Net net = net_without(&r, trial.candidate, 0, 0);
    bool is_given = !isnan(tuning->penalty);
    Predictor predictor = {kind, examples->count, trial.candidate.alpha,
                           is_given ? tuning->penalty : trial.penalty * r.target_units.unit,
                           .base_rate = net.intercept};
    double first = net_first_penalty(&net), penalty = path_top(&net);
    if (first > 0) {
        // Each solution is the start for the next, which is quicker than one leap.
        while ((penalty *= LONG_STEP) > fmax(trial.penalty, first * PATH_DEPTH))
            net_solve(&net, penalty, PATH_PRECISION);
        predictor.is_unfinished =
            !net_solve(&net, trial.penalty, is_given ? GIVEN_PRECISION : CHOSEN_PRECISION);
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
