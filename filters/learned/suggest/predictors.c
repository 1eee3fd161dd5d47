#include "learned/suggest/predictors.h"

#include "base/memory.h"
#include "base/messages.h"
#include "learned/suggest/embedding.h"
#include "learned/suggest/logistic.h"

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

// Beside rows of length 1, a constant this large is hardly penalised.
static const float RIDGE_INTERCEPT = 3;
// The Euclidean length of the weights that an item gives its neighbours' residuals.
static const float KRIGING = 0.45F;

// Whitens the features, so that the dot product of two rows is their cell in the hat matrix: how
// much the one's labels move the other's fit. Returns a new matrix of the fits.
static Floats fit_ridge(const Training *training, Floats *features, double penalty)
{
    float *is_labelled = allocate(features->rows, sizeof *is_labelled);
    for (size_t x = 0; x < features->rows; x++) {
        floats_row(features, x)[features->columns - 1] = RIDGE_INTERCEPT;
        is_labelled[x] = labels_count(training->labels, x) ? 1 : 0;
    }
    Matrix gram = floats_gram(features, is_labelled);
    for (size_t k = 0; k < gram.rows; k++)
        matrix_row(&gram, k)[k] += penalty;
    floats_whiten(features, &gram);

    Matrix sums = matrix_new(training->categories, features->columns);
    for (size_t x = 0; x < features->rows; x++) {
        for (size_t i = 0; i < labels_count(training->labels, x); i++) {
            double *sum = matrix_row(&sums, labels_of(training->labels, x)[i]);
            for (size_t k = 0; k < sums.columns; k++)
                sum[k] += floats_row(features, x)[k];
        }
    }
    Matrix coefficients = matrix_transposed(&sums);
    Floats fits = floats_times(features, &coefficients);
    matrix_free(&gram);
    matrix_free(&sums);
    matrix_free(&coefficients);
    free(is_labelled);
    return fits;
}

static float leverage(const Floats *whitened, size_t x)
{
    return floats_dot(floats_row(whitened, x), floats_row(whitened, x), whitened->stride);
}

// Without x, each neighbour's residual grows by their cell in the hat matrix times x's own error.
// That is added here, or x's labels would come back to it by way of the neighbours' fits.
static void krige(const Adjacency *adjacency, const Floats *whitened, const Floats *residuals,
                  Floats *predictions)
{
    Floats sums = adjacency_times(adjacency, residuals);
    Floats around = adjacency_times(adjacency, whitened);
#pragma omp parallel for schedule(dynamic, 256) if (sums.rows > 1000)
    for (size_t x = 0; x < sums.rows; x++) {
        float length = adjacency_row_length(adjacency, x),
              scale = length > 0 ? KRIGING / length : 0;
        float echo = floats_dot(floats_row(&around, x), floats_row(whitened, x), around.stride) /
                     (1 - leverage(whitened, x));
        for (size_t c = 0; c < sums.columns; c++)
            floats_row(predictions, x)[c] +=
                scale * (floats_row(&sums, x)[c] + echo * floats_row(residuals, x)[c]);
    }
    free(around.values);
    free(sums.values);
}

// Ridge regression of every category at once, with exact leave-one-out predictions.
// Returns a new matrix of items by categories. The features' last column is a spare one, for the
// intercept; they are freed.
//
// If there is an adjacency, each item also gets a part of its neighbours' residuals, by their
// weights, as in kriging. A few dimensions hold the broad genres; this adds what only a handful of
// items share, as a kernel regression on all pairs would.
static Floats ridge_regression(const Training *training, Floats features, double penalty,
                               const Adjacency *adjacency)
{
    Floats predictions = fit_ridge(training, &features, penalty);
    Floats residuals = floats_new(predictions.rows, predictions.columns); // 0 for the unlabelled
    for (size_t x = 0; x < features.rows; x++) {
        if (!labels_count(training->labels, x)) {
            // It takes no part in the fit, so its row of the hat matrix is 0.
            memset(floats_row(&features, x), 0, features.stride * sizeof(float));
            continue;
        }
        float *fits = floats_row(&predictions, x), *residual = floats_row(&residuals, x);
        for (size_t c = 0; c < predictions.columns; c++)
            residual[c] = -fits[c];
        for (size_t k = 0; k < labels_count(training->labels, x); k++)
            residual[labels_of(training->labels, x)[k]] += 1;
        // Left out, an item's error is its residual over 1 - leverage.
        float own = leverage(&features, x);
        for (size_t c = 0; c < predictions.columns; c++)
            fits[c] -= own / (1 - own) * residual[c];
    }
    if (adjacency)
        krige(adjacency, &features, &residuals, &predictions);
    free(features.values);
    free(residuals.values);
    return predictions;
}

// The base rates' part in a second-hand vote, of which all voters together have 1 at most.
static const float BASE_RATES_PART = 0.02F;

// A new matrix: 1 where the item has the category, and in a last column if it has any.
static Floats ballots_of(const Training *training)
{
    Floats ballots = floats_new(training->items, training->categories + 1);
    for (size_t i = 0; i < training->labelled_count; i++) {
        size_t x = training->labelled[i];
        for (size_t k = 0; k < labels_count(training->labels, x); k++)
            floats_row(&ballots, x)[labels_of(training->labels, x)[k]] = 1;
        floats_row(&ballots, x)[training->categories] = 1;
    }
    return ballots;
}

// Turns an item's sums of ballots into means, in which the base rates have this weight.
static void count_ballots(const Training *training, size_t x, float *sums, float prior)
{
    float whole = MAX(sums[training->categories], 0) + prior;
    const Labels *labels = training->labels;
    size_t others = training->labelled_count - (labels_count(labels, x) > 0);
    for (size_t c = 0; c < training->categories; c++) {
        double rate = rate_of(labels->sizes[c] - labels_has(labels, x, c), others);
        sums[c] = (MAX(sums[c], 0) + prior * (float)rate) / whole;
    }
}

// The step of a random walk is the weights over their row's sum. Two of them lead back to the item
// with a chance that is known, so its own ballot can be taken out again.
static Floats vote_second_hand(const Training *training, const Adjacency *adjacency,
                               const Floats *ballots, const Floats *means, const float *scale)
{
    Floats sums = adjacency_times(adjacency, means);
#pragma omp parallel for schedule(dynamic, 256) if (sums.rows > 1000)
    for (size_t x = 0; x < sums.rows; x++) {
        float back = 0, *row = floats_row(&sums, x);
        for (size_t cell = adjacency->start[x]; cell < adjacency->start[x + 1]; cell++)
            back +=
                adjacency->weight[cell] * scale[adjacency->other[cell]] * adjacency->weight[cell];
        for (size_t c = 0; c < sums.columns; c++)
            row[c] = scale[x] * (row[c] - back * floats_row(ballots, x)[c]);
        count_ballots(training, x, row, BASE_RATES_PART);
    }
    return sums;
}

// Weighted means of the neighbours' labels. *second_hand becomes the vote of the neighbours'
// neighbours, without the item itself. The weights must be symmetric.
static Floats vote(const Training *training, const Adjacency *adjacency, Floats *second_hand)
{
    Floats ballots = ballots_of(training), means = adjacency_times(adjacency, &ballots);
    float *scale = allocate(means.rows, sizeof *scale);
    float *typical = allocate(means.rows, sizeof *typical);
#pragma omp parallel for schedule(dynamic, 256) if (means.rows > 1000)
    for (size_t x = 0; x < means.rows; x++) {
        double total = 0, squares = 0;
        for (size_t cell = adjacency->start[x]; cell < adjacency->start[x + 1]; cell++) {
            double weight = adjacency->weight[cell];
            total += weight;
            squares += weight * weight;
        }
        bool has_neighbours = total > 1e-30;
        scale[x] = has_neighbours ? (float)(1 / total) : 0;
        typical[x] = has_neighbours ? (float)(squares / total / total) : 1;
        for (size_t c = 0; c < means.columns; c++)
            floats_row(&means, x)[c] *= scale[x];
    }
    *second_hand = vote_second_hand(training, adjacency, &ballots, &means, scale);
    // The base rates vote as one typical neighbour.
#pragma omp parallel for if (means.rows > 1000)
    for (size_t x = 0; x < means.rows; x++)
        count_ballots(training, x, floats_row(&means, x), typical[x]);
    free(ballots.values);
    free(scale);
    free(typical);
    return means;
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
