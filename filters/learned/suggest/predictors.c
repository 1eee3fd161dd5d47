#include "learned/suggest/predictors.h"

#include "base/memory.h"
#include "base/messages.h"
#include "learned/suggest/embedding.h"
#include "learned/suggest/logistic.h"
#include "learned/suggest/ridge.h"
#include "learned/suggest/votes.h"

#include <stdlib.h>

enum { MAIN_DIMENSIONS = 32, KRIGED_DIMENSIONS = 63 };

// With the intercept, the landmarks fill whole vectors.
typedef struct {
    size_t dimensions, passes, landmarks;
} Effort;

// The greater effort gains a few thousandths in average precision, and is spent where it is cheap.
static Effort affordable_effort(const Adjacency *adjacency)
{
    bool is_small = adjacency->start[adjacency->size] + 100 * adjacency->size < 1500000;
    return is_small ? (Effort){WIDEST_EMBEDDING, 7, 511} : (Effort){KRIGED_DIMENSIONS + 1, 3, 127};
}

// The features of the logistic regression, after the main dimensions.
enum { POPULARITY = MAIN_DIMENSIONS, INTERCEPT, FEATURES, PADDED = FEATURES + FLOAT_LANES };
// It learns from at most this many items that have the category, and as many that do not.
enum { MOST_CASES = 3000 };
static const float PENALTY = 0.04F, INTERCEPT_PENALTY = 0.01F;
// Popularity is one hint among many, so it is smaller than the other features together.
static const float POPULARITY_SCALE = 0.5F;

// The first of each kind, in an order that is as good as random.
static Cases sample_items(const Training *training, const Floats *features, size_t category)
{
    size_t positives = training->labels->sizes[category];
    size_t all[2] = {training->labelled_count - positives, positives}, taken[2] = {0};
    Cases cases = cases_new(2 * (size_t)MOST_CASES, FEATURES);
    for (size_t i = 0; i < training->labelled_count; i++) {
        size_t x = training->labelled[i];
        bool truth = labels_has(training->labels, x, category);
        if (taken[truth]++ < MOST_CASES)
            memcpy(add_case(&cases, x, truth, MAX((double)all[truth] / MOST_CASES, 1)),
                   floats_row(features, x), FEATURES * sizeof(float));
    }
    return cases;
}

static void regress_category(const Training *training, const Floats *features, size_t category,
                             Floats *probabilities)
{
    float centre[FEATURES] = {[INTERCEPT] = (float)logit(base_rate(training, category))};
    float penalty[FEATURES], coefficients[PADDED] = {[INTERCEPT] = centre[INTERCEPT]};
    for (size_t k = 0; k < FEATURES; k++)
        penalty[k] = k == INTERCEPT ? INTERCEPT_PENALTY : PENALTY;
    Cases cases = sample_items(training, features, category);
    fit_logistic(&cases, (Prior){centre, penalty}, coefficients);
    float *left_out = leave_each_out(&cases, (Prior){centre, penalty}, coefficients);
    for (size_t x = 0; x < training->items; x++) {
        float odds = floats_dot(floats_row(features, x), coefficients, features->stride);
        floats_row(probabilities, x)[category] = 1 / (1 + expf(-odds));
    }
    for (size_t i = 0; i < cases.features.rows; i++)
        floats_row(probabilities, cases.items[i])[category] = 1 / (1 + expf(-left_out[i]));
    free(left_out);
    cases_free(&cases);
}

static Floats logistic_regression(const Training *training, const Adjacency *adjacency,
                                  const Embedding *embedding)
{
    Floats points = embedded_points(embedding, MAIN_DIMENSIONS, 1, FEATURES - MAIN_DIMENSIONS);
    Floats features = adjacency_times(adjacency, &points);
    free(points.values);
    floats_normalise(&features);
    for (size_t x = 0; x < training->items; x++) {
        floats_row(&features, x)[POPULARITY] = POPULARITY_SCALE * training->popularity[x];
        floats_row(&features, x)[INTERCEPT] = 1;
    }
    Floats probabilities = floats_new(training->items, training->categories);
#pragma omp parallel for schedule(dynamic)
    for (size_t category = 0; category < training->categories; category++)
        regress_category(training, &features, category, &probabilities);
    free(features.values);
    return probabilities;
}

// The powers and penalties come from held-out labels of real data (docs/method.md).
// None is critical: half or twice as much changes the average precision by a few thousandths.
void predict(const Training *training, Adjacency *adjacency, Floats of[PREDICTORS])
{
    enum { STAGES = 3 };
    Effort effort = affordable_effort(adjacency);
    adjacency_weigh_by_ppmi(adjacency);
    Embedding embedding = embed(adjacency, training->shuffled, effort.dimensions, effort.passes);
    progress("learning", 1, STAGES);

    of[LOGISTIC] = logistic_regression(training, adjacency, &embedding);
    Floats points = projected_rows(adjacency, &embedding);
    size_t landmarks = MIN(training->labelled_count, effort.landmarks);
    Floats features = kernel_features(&points, training->labelled, landmarks);
    free(points.values);
    of[RIDGE_KERNEL] = ridge_regression(training, features, 0.1, NULL);
    progress("learning", 2, STAGES);

    adjacency_weigh_by_excess(adjacency);
    of[VOTE] = vote(training, adjacency, &of[VOTE_SECOND_HAND]);
    points = embedded_points(&embedding, KRIGED_DIMENSIONS, 0.25, 1);
    free(embedding.vectors.values);
    of[RIDGE_KRIGED] = ridge_regression(training, points, 4, adjacency);
}
