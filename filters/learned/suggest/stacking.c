#include "learned/suggest/stacking.h"

#include "algebra/folds.h"
#include "base/memory.h"
#include "base/random.h"
#include "learned/suggest/logistic.h"

#include <stdlib.h>

// These predictors' views of an item's other categories count too.
static const Predictor LEADERS[] = {RIDGE_KRIGED, RIDGE_FINE, LOGISTIC};

// The steady predictors' odds count only in the consensus. The likelihood hardly depends on the
// order of the many small probabilities, so left to itself the fit would fill it with noise.
enum { UNSTEADY = VOTE_SECOND_HAND };

// The features of a cell: one item and one category.
enum {
    ODDS = 0,                       // how far each of the rest moves the base rate's log odds
    POPULAR_ODDS = ODDS + UNSTEADY, // that times the item's popularity
    RATE = POPULAR_ODDS + UNSTEADY, // how far each predictor moves the rate itself
    RIVAL = RATE + PREDICTORS,      // each leader's highest estimate for another category
    SUM = RIVAL + LENGTH(LEADERS),  // and the sum of all its estimates
    POPULARITY = SUM + LENGTH(LEADERS),
    CONSENSUS, // all predictors' log odds in their usual mix
    BASE_ODDS,
    INTERCEPT,
    FEATURES,
    PADDED = (FEATURES + FLOAT_LANES - 1) / FLOAT_LANES * FLOAT_LANES,
};
enum { FOLDS = 5, MOST_CASES = 20000 };

static const float USUAL_MIX[PREDICTORS] = {
    [RIDGE_KRIGED] = 0.3F, [RIDGE_FINE] = 0.1F,       [RIDGE_COARSE] = 0.1F,
    [VOTE_EXCESS] = 0.1F,  [VOTE_SECOND_HAND] = 0.4F, [LOGISTIC] = 0.25F,
};
static const float PENALTY = 10;
// These bring shares to about the scale of log odds, so that one penalty suits all features.
static const float RATE_SCALE = 3, SUM_SCALE = 2;

typedef struct {
    const Training *training;
    const Predictions *predictions;
} Stack;

// Like max(value, 0), but smooth and above 0.
static float soft_positive(float value, float softness)
{
    return (value + sqrtf(value * value + softness * softness)) / 2;
}

// Odds that are defined for any estimate, and level off where it is as small as its noise.
static float soft_odds(float estimate, float noise)
{
    return soft_positive(estimate, noise) / soft_positive(1 - estimate, 0.15F);
}

// What the leaders say of one item.
typedef struct {
    size_t item;
    struct {
        float highest, second, log_sum;
    } of[LENGTH(LEADERS)];
} Summary;

static Summary summary_of(const Stack *stack, size_t item)
{
    Summary summary = {.item = item};
    for (size_t i = 0; i < LENGTH(LEADERS); i++) {
        const float *row = floats_row(&stack->predictions->of[LEADERS[i]], item);
        float highest = 0, second = 0, sum = 0;
        for (size_t c = 0; c < stack->training->categories; c++) {
            second = MAX(second, MIN(highest, row[c]));
            highest = MAX(highest, row[c]);
            sum += MAX(row[c], 0);
        }
        summary.of[i].highest = highest;
        summary.of[i].second = second;
        summary.of[i].log_sum = logf(1 + sum);
    }
    return summary;
}

static float estimate_of(const Stack *stack, size_t predictor, size_t item, size_t category)
{
    return floats_row(&stack->predictions->of[predictor], item)[category];
}

// Estimates are measured from the base rate that the predictors saw, which lacks the item's own
// label. Measured from any other, they would betray that label in a small category.
static void describe_cell(const Stack *stack, const Summary *summary, size_t category,
                          float *features)
{
    size_t item = summary->item;
    float rate = (float)base_rate_without(stack->training, category, item);
    float popularity = stack->training->popularity[item];
    // Of the unsteady predictors and of the steady ones.
    const float noise[2] = {sqrtf((float)base_rate(stack->training, category)) / 2, 0.0001F};
    const float base_odds[2] = {soft_odds(rate, noise[0]), soft_odds(rate, noise[1])};
    features[CONSENSUS] = 0;
    for (size_t p = 0; p < PREDICTORS; p++) {
        bool is_steady = p >= UNSTEADY;
        float estimate = MIN(MAX(estimate_of(stack, p, item, category), -1), 2);
        float odds = logf(soft_odds(estimate, noise[is_steady]) / base_odds[is_steady]);
        if (!is_steady) {
            features[ODDS + p] = odds;
            features[POPULAR_ODDS + p] = odds * popularity / 2;
        }
        features[RATE + p] = RATE_SCALE * (estimate - rate);
        features[CONSENSUS] += USUAL_MIX[p] * odds;
    }
    for (size_t i = 0; i < LENGTH(LEADERS); i++) {
        bool is_highest = estimate_of(stack, LEADERS[i], item, category) == summary->of[i].highest;
        features[RIVAL + i] = is_highest ? summary->of[i].second : summary->of[i].highest;
        features[SUM + i] = SUM_SCALE * summary->of[i].log_sum;
    }
    features[POPULARITY] = popularity;
    features[BASE_ODDS] = (float)logit(rate);
    features[INTERCEPT] = 1;
}

// Cells that are true, or look it, teach more than the many that are plainly false.
static double interest(const Stack *stack, size_t item, size_t category)
{
    if (labels_has(stack->training->labels, item, category))
        return 1;
    double highest = base_rate(stack->training, category);
    for (size_t i = 0; i < LENGTH(LEADERS); i++)
        highest = MAX(highest, estimate_of(stack, LEADERS[i], item, category));
    return MIN(highest, 1);
}

// A weighted sample of the labelled items' cells. A case's item is its place among those items.
static Cases sample_cells(const Stack *stack)
{
    const Training *training = stack->training;
    double total_interest = 0, mean_rate = 0;
    for (size_t i = 0; i < training->labelled_count; i++)
        for (size_t c = 0; c < training->categories; c++)
            total_interest += interest(stack, training->labelled[i], c);
    for (size_t c = 0; c < training->categories; c++)
        mean_rate += base_rate(training, c) / (double)training->categories;

    // Systematic sampling: a cell is taken where the running sum of the chances passes a whole
    // number, so there are never more than they add up to.
    Cases cases = cases_new(MOST_CASES + 1, FEATURES);
    double due = 0.5;
    for (size_t i = 0; i < training->labelled_count; i++) {
        size_t item = training->labelled[i];
        for (size_t c = 0; c < training->categories; c++) {
            double chance = MIN(1, interest(stack, item, c) * MOST_CASES / total_interest);
            due += chance;
            if (due < 1)
                continue;
            due -= 1;
            // Small categories get more say than their few cells would give them.
            double rate = base_rate(training, c), weight = pow(mean_rate / rate, 0.3) / chance;
            float *features = add_case(&cases, i, labels_has(training->labels, item, c), weight);
            Summary summary = summary_of(stack, item);
            describe_cell(stack, &summary, c, features);
            features[BASE_ODDS] = (float)logit(rate); // the same for its members and the rest
        }
    }
    return cases;
}

// A few dozen labels cannot tell the predictors apart, so there the usual mix stays, and only its
// strength is learned.
static void fit_weights(const Cases *cases, size_t labelled, float *coefficients)
{
    float doubt = powf(1000 / (float)labelled, 2);
    float centre[FEATURES] = {[CONSENSUS] = 1, [BASE_ODDS] = 1}, penalty[FEATURES];
    for (size_t k = 0; k < FEATURES; k++)
        penalty[k] = PENALTY + (k < CONSENSUS ? doubt : doubt / 50);
    fit_logistic(cases, (Prior){centre, penalty}, coefficients);
}

static void fit_without(const Cases *all, const Folds *folds, size_t fold, size_t labelled,
                        float *coefficients)
{
    Cases others = *all;
    others.weights = allocate(all->features.rows, sizeof(float));
    for (size_t i = 0; i < all->features.rows; i++)
        others.weights[i] = folds->of[all->items[i]] == fold ? 0 : all->weights[i];
    fit_weights(&others, labelled, coefficients);
    free(others.weights);
}

// The factor on all odds at which their probabilities sum to 1. The sum is concave in the factor,
// so Newton's method climbs to it from 0.
static double exclusive_factor(const double *odds, size_t count)
{
    double factor = 0, sum = 0;
    for (size_t step = 0; step < 100 && sum < 1 - 1e-6; step++) {
        double slope = 0;
        sum = 0;
        for (size_t c = 0; c < count; c++) {
            double against = 1 / (1 + factor * odds[c]);
            sum += factor * odds[c] * against;
            slope += odds[c] * against * against;
        }
        factor += (1 - sum) / slope;
    }
    return factor;
}

// Six digits, counted from the nearer of 0 and 1, are all that single precision leaves. More would
// only lengthen the table.
static double rounded(double probability)
{
    double scale = 1e6, nearer = MIN(probability, 1 - probability);
    while (nearer * scale < 1e5 && scale < (probability < 0.5 ? 1e22 : 1e15))
        scale *= 10;
    return rint(probability * scale) / scale;
}

// Turns odds into probabilities that sum to 1, for items that have one label each.
static void share_out(double *row, size_t count)
{
    double factor = exclusive_factor(row, count), others = 0;
    size_t likeliest = 0;
    for (size_t c = 0; c < count; c++) {
        row[c] = rounded(factor * row[c] / (1 + factor * row[c]));
        likeliest = row[c] > row[likeliest] ? c : likeliest;
    }
    for (size_t c = 0; c < count; c++)
        others += c == likeliest ? 0 : row[c];
    // The likeliest takes up the rounding errors, but not the noise of their sum.
    row[likeliest] = rint((1 - others) * 1e14) / 1e14;
}

static void predict_item(const Stack *stack, size_t item, const float *coefficients, double *row)
{
    const float SUREST_LOG_ODDS = 30;
    const Training *training = stack->training;
    Summary summary = summary_of(stack, item);
    float features[PADDED] = {0};
    for (size_t c = 0; c < training->categories; c++) {
        describe_cell(stack, &summary, c, features);
        float odds = floats_dot(coefficients, features, PADDED);
        row[c] = expf(MIN(MAX(odds, -SUREST_LOG_ODDS), SUREST_LOG_ODDS));
    }

    if (training->labels->start[training->items] == training->labelled_count)
        share_out(row, training->categories);
    else
        for (size_t c = 0; c < training->categories; c++)
            row[c] = rounded(row[c] / (1 + row[c]));
}

Matrix stack(const Training *training, const Predictions *predictions)
{
    // A labelled item gets coefficients fitted without its fold; the last are for the rest.
    float coefficients[FOLDS + 1][PADDED] = {[FOLDS] = {[CONSENSUS] = 1, [BASE_ODDS] = 1}};
    Stack stack = {training, predictions};
    Cases cases = sample_cells(&stack);
    Folds folds = make_folds(training->labelled_count, FOLDS, NULL, NULL, 0);
    fit_weights(&cases, training->labelled_count, coefficients[FOLDS]);
#pragma omp parallel for schedule(dynamic)
    for (size_t fold = 0; fold < folds.count; fold++) {
        memcpy(coefficients[fold], coefficients[FOLDS], sizeof coefficients[fold]);
        fit_without(&cases, &folds, fold, training->labelled_count, coefficients[fold]);
    }

    Matrix probabilities = matrix_named(training->labels->items, training->labels->categories);
    uint8_t *fold_of = allocate(probabilities.rows, sizeof *fold_of);
    memset(fold_of, FOLDS, probabilities.rows);
    for (size_t i = 0; i < training->labelled_count; i++)
        fold_of[training->labelled[i]] = (uint8_t)folds.of[i];
#pragma omp parallel for schedule(dynamic, 64)
    for (size_t item = 0; item < probabilities.rows; item++)
        predict_item(&stack, item, coefficients[fold_of[item]], matrix_row(&probabilities, item));
    free(fold_of);
    free(folds.of);
    cases_free(&cases);
    return probabilities;
}
