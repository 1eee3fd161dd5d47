#include "suggest/blend.h"

#include "base/memory.h"
#include "base/random.h"
#include "models/folds.h"
#include "suggest/newton.h"

#include <stdlib.h>

// These experts' opinions of an item's other categories count too.
static const Expert LEADERS[] = {EXPERT_COMPANY, EXPERT_CLOSE_LINKS, EXPERT_LOGISTIC};

// The features of a cell: one item and one category.
enum {
    ODDS = 0,                      // how far each expert moves the base rate's log odds
    RATE = ODDS + EXPERTS,         // and the rate itself
    RIVAL = RATE + EXPERTS,        // each leader's highest opinion of another category
    SUM = RIVAL + LENGTH(LEADERS), // and the sum of all its opinions
    BASE_ODDS = SUM + LENGTH(LEADERS),
    POPULARITY,
    INTERCEPT,
    FEATURES,
};
enum { FOLDS = 5, MOST_CASES = 20000 };

// With few labels, the blend stays near these weights.
static const double USUAL_WEIGHTS[FEATURES] = {
    [ODDS + EXPERT_COMPANY] = 0.5, [ODDS + EXPERT_COMPANIONS] = 0.5, [BASE_ODDS] = 1};
static const double PENALTY = 2;
// These bring shares to about the scale of log odds, so that one penalty suits all features.
static const float RATE_SCALE = 3, SUM_SCALE = 2;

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
        float highest, second, sum;
    } of[LENGTH(LEADERS)];
} Overview;

static Overview overview_of(const Panel *panel, size_t item)
{
    Overview overview = {.item = item};
    for (size_t c = 0; c < panel->categories; c++) {
        for (size_t i = 0; i < LENGTH(LEADERS); i++) {
            float opinion = opinions_on(panel, item)[c].of[LEADERS[i]];
            overview.of[i].second =
                MAX(overview.of[i].second, MIN(overview.of[i].highest, opinion));
            overview.of[i].highest = MAX(overview.of[i].highest, opinion);
            overview.of[i].sum += MAX(opinion, 0);
        }
    }
    return overview;
}

// Opinions are measured from the base rate that the experts saw, which lacks the item's own label.
// Measured from any other, they would betray that label in a small category.
static void describe_cell(const Panel *panel, const Overview *overview, size_t category,
                          double *features)
{
    size_t item = overview->item;
    float noise = 0.25F * sqrtf((float)base_rate(panel, category));
    float rate = (float)base_rate_without(panel, category, item);
    const float *opinions = opinions_on(panel, item)[category].of;
    for (size_t expert = 0; expert < EXPERTS; expert++) {
        float opinion = MIN(MAX(opinions[expert], -1), 2);
        // The logistic regression alone can tell a small probability from a tiny one.
        float own_noise = expert == EXPERT_LOGISTIC ? 0.0001F : noise;
        features[ODDS + expert] = logf(soft_odds(opinion, own_noise) / soft_odds(rate, own_noise));
        features[RATE + expert] = RATE_SCALE * (opinion - rate);
    }
    for (size_t i = 0; i < LENGTH(LEADERS); i++) {
        bool is_highest = opinions[LEADERS[i]] == overview->of[i].highest;
        features[RIVAL + i] = is_highest ? overview->of[i].second : overview->of[i].highest;
        features[SUM + i] = SUM_SCALE * logf(1 + overview->of[i].sum);
    }
    features[BASE_ODDS] = logit(rate);
    features[POPULARITY] = panel->company->popularity[item];
    features[INTERCEPT] = 1;
}

// Cells that are true, or look it, teach more than the many that are plainly false.
static double interest(const Panel *panel, size_t item, size_t category)
{
    if (labels_has(panel->labels, item, category))
        return 1;
    double highest = base_rate(panel, category);
    for (size_t expert = 0; expert < EXPERTS; expert++)
        highest = MAX(highest, opinions_on(panel, item)[category].of[expert]);
    return MIN(highest, 1);
}

// A weighted sample of the labelled items' cells. A case's `item` is its place among those items.
static Cases sample_cells(const Panel *panel)
{
    double total_interest = 0, mean_rate = 0;
    for (size_t i = 0; i < panel->labelled_count; i++)
        for (size_t c = 0; c < panel->categories; c++)
            total_interest += interest(panel, panel->labelled[i], c);
    for (size_t c = 0; c < panel->categories; c++)
        mean_rate += base_rate(panel, c) / (double)panel->categories;

    Cases cases = cases_new(FEATURES);
    Random random = random_stream(0, 0);
    for (size_t i = 0; i < panel->labelled_count; i++) {
        size_t item = panel->labelled[i];
        Overview overview = overview_of(panel, item);
        for (size_t c = 0; c < panel->categories; c++) {
            double chance = MIN(1, interest(panel, item, c) * MOST_CASES / total_interest);
            if (random_uniform(&random) >= chance)
                continue;
            // Small categories get more say than their few cells would give them.
            double rate = base_rate(panel, c), weight = pow(mean_rate / rate, 0.3) / chance;
            double *features =
                add_case(&cases, (Case){i, labels_has(panel->labels, item, c), weight});
            describe_cell(panel, &overview, c, features);
            features[BASE_ODDS] = logit(rate); // the same for the category's members and the rest
        }
    }
    return cases;
}

static void fit_blend(const Cases *cases, double *weights)
{
    double penalty[FEATURES];
    for (size_t k = 0; k < FEATURES; k++)
        penalty[k] = PENALTY;
    fit_logistic_newton(cases, (Prior){USUAL_WEIGHTS, penalty}, weights, NULL);
}

static void fit_blend_without(const Cases *all, const Folds *folds, size_t fold, double *weights)
{
    Cases others = *all;
    others.cases = allocate(all->count, sizeof(Case));
    for (size_t i = 0; i < all->count; i++) {
        others.cases[i] = all->cases[i];
        if (folds->of[all->cases[i].item] == fold)
            others.cases[i].weight = 0;
    }
    fit_blend(&others, weights);
    free(others.cases);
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

static void predict_item(const Panel *panel, size_t item, const double *weights, double *row)
{
    const double SUREST_LOG_ODDS = 30;
    Overview overview = overview_of(panel, item);
    for (size_t c = 0; c < panel->categories; c++) {
        double features[FEATURES];
        describe_cell(panel, &overview, c, features);
        double value = log_odds(weights, features, FEATURES);
        row[c] = exp(MIN(MAX(value, -SUREST_LOG_ODDS), SUREST_LOG_ODDS));
    }

    bool one_label_each = panel->labels->start[panel->company->size] == panel->labelled_count;
    double factor = one_label_each ? exclusive_factor(row, panel->categories) : 1, sum = 0;
    for (size_t c = 0; c < panel->categories; c++) {
        row[c] = factor * row[c] / (1 + factor * row[c]);
        sum += row[c];
    }
    for (size_t c = 0; c < panel->categories && one_label_each; c++)
        row[c] /= sum;
}

Matrix blend_opinions(const Panel *panel)
{
    // A labelled item is blended by weights fitted without its fold; the last are for the rest.
    double weights[FOLDS + 1][FEATURES];
    Cases cases = sample_cells(panel);
    Folds folds = make_folds(panel->labelled_count, FOLDS, NULL, NULL, 0);
    memcpy(weights[FOLDS], USUAL_WEIGHTS, sizeof USUAL_WEIGHTS);
    fit_blend(&cases, weights[FOLDS]);
#pragma omp parallel for schedule(dynamic)
    for (size_t fold = 0; fold < folds.count; fold++) {
        memcpy(weights[fold], weights[FOLDS], sizeof weights[fold]);
        fit_blend_without(&cases, &folds, fold, weights[fold]);
    }

    Matrix probabilities = matrix_named(panel->labels->items, panel->labels->categories);
    uint8_t *blend_of = allocate(probabilities.rows, sizeof *blend_of);
    memset(blend_of, FOLDS, probabilities.rows);
    for (size_t i = 0; i < panel->labelled_count; i++)
        blend_of[panel->labelled[i]] = (uint8_t)folds.of[i];
#pragma omp parallel for schedule(dynamic, 64)
    for (size_t item = 0; item < probabilities.rows; item++)
        predict_item(panel, item, weights[blend_of[item]], matrix_row(&probabilities, item));
    free(blend_of);
    free(folds.of);
    cases_free(&cases);
    return probabilities;
}
