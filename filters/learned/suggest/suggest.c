// Stacking: a logistic regression learns, from how well the predictors find the labels that they
// were not shown, how far to trust each. That also calibrates the result.
#include "learned/suggest/suggest.h"

#include "base/memory.h"
#include "base/messages.h"
#include "base/random.h"
#include "base/threads.h"
#include "learned/suggest/logistic.h"

#include <stdlib.h>

// The steady predictors' odds count only in the consensus. The likelihood hardly depends on the
// order of the many small probabilities, so left to itself the fit would fill it with noise.
enum { UNSTEADY = VOTE_SECOND_HAND };

// The features of a cell: one item and one category.
enum {
    ODDS = 0,                       // how far each of the rest moves the base rate's log odds
    POPULAR_ODDS = ODDS + UNSTEADY, // that times the item's popularity: more lists, more trust
    RATE = POPULAR_ODDS + UNSTEADY, // how far each predictor moves the rate itself
    RIVAL = RATE + PREDICTORS,      // each predictor's highest estimate for another category
    POPULARITY = RIVAL + PREDICTORS,
    CONSENSUS, // all predictors' log odds in their usual mix
    BASE_ODDS,
    INTERCEPT,
    FEATURES,
    PADDED = (FEATURES + FLOAT_LANES - 1) / FLOAT_LANES * FLOAT_LANES,
};

// A thousand cases for each coefficient pin it down; so more items and cells are not looked at.
enum { FOLDS = 5, MOST_CASES = 20000, MOST_ITEMS = MOST_CASES };

// Where the fit starts, and stays if labels are few. From the data sets of docs/method.md.
static const float USUAL_MIX[PREDICTORS] = {[RIDGE_KRIGED] = 0.4F,
                                            [RIDGE_KERNEL] = 0.1F,
                                            [VOTE] = 0.1F,
                                            [VOTE_SECOND_HAND] = 0.45F,
                                            [LOGISTIC] = 0.27F};
// A rate from 0 to 1 spans about this much in log odds, so that one penalty suits all features.
static const float RATE_SCALE = 3;
// An unsteady estimate errs by about this many times the deviation of a label, the root of its
// rate. A steady one is trusted down to the smallest rate that 10,000 labels can show.
static const float UNSTEADY_NOISE = 0.6F, STEADY_NOISE = 0.0001F;
// Ridge regressions overshoot 1 by about this much, so no estimate near 1 is surer than that.
static const float OVERSHOOT = 0.15F;
// The priors on the coefficients, as penalties: with plenty of labels one may move by about 0.5.
// Below a thousand labelled items the predictors cannot be told apart, and keep their usual mix.
// Its strength and offset are far easier to learn: about 140 items will do.
static const float PENALTY = 4, ITEMS_FOR_MIX = 1000, ITEMS_FOR_STRENGTH = 140;

// What the predictors' estimates for a category are measured from.
typedef struct {
    float rate, log_odds;
    float noise[2], soft_odds[2]; // for the unsteady predictors, and for the steady ones
} Baseline;

// An item's own label is not in the base rate that the predictors saw. Measured from any other
// rate, their estimates would betray that label in a small category.
enum { UNLABELLED, OUTSIDER, MEMBER, STANDINGS };

typedef struct {
    const Training *training;
    const Floats *predictions;
    Baseline (*baselines)[STANDINGS]; // of each category
} Stack;

// Like max(value, 0), but smooth and above 0.
static inline float soft_positive(float value, float softness)
{
    return (value + sqrtf(value * value + softness * softness)) / 2;
}

// Odds that are defined for any estimate, and level off where it is as small as its noise.
static inline float soft_odds(float estimate, float noise)
{
    return soft_positive(estimate, noise) / soft_positive(1 - estimate, OVERSHOOT);
}

static Baseline baseline_of(const Training *training, size_t category, size_t standing)
{
    float rate = (float)rate_of(training->labels->sizes[category] - (standing == MEMBER),
                                training->labelled_count - (standing != UNLABELLED));
    float noise = UNSTEADY_NOISE * sqrtf((float)base_rate(training, category));
    return (Baseline){rate,
                      (float)logit(rate),
                      {noise, STEADY_NOISE},
                      {soft_odds(rate, noise), soft_odds(rate, STEADY_NOISE)}};
}

// What each predictor says of one item.
typedef struct {
    size_t item;
    struct {
        const float *estimates;
        float highest, second;
    } of[PREDICTORS];
} Summary;

static Summary summary_of(const Stack *stack, size_t item)
{
    Summary summary = {.item = item};
    for (size_t p = 0; p < PREDICTORS; p++) {
        const float *row = summary.of[p].estimates = floats_row(&stack->predictions[p], item);
        for (size_t c = 0; c < stack->training->categories; c++) {
            summary.of[p].second = MAX(summary.of[p].second, MIN(summary.of[p].highest, row[c]));
            summary.of[p].highest = MAX(summary.of[p].highest, row[c]);
        }
    }
    return summary;
}

INLINED void describe_cell(const Stack *stack, const Summary *summary, size_t category,
                           float *features)
{
    const Labels *labels = stack->training->labels;
    size_t item = summary->item;
    size_t standing = (size_t)(labels_count(labels, item) > 0) + labels_has(labels, item, category);
    const Baseline *base = &stack->baselines[category][standing];
    float popularity = stack->training->popularity[item], consensus = 0;
#pragma GCC unroll 8
    for (size_t p = 0; p < PREDICTORS; p++) {
        bool is_steady = p >= UNSTEADY;
        // An item far from all others can send a ridge regression anywhere.
        float estimate = MIN(MAX(summary->of[p].estimates[category], -1), 2);
        float odds = logf(soft_odds(estimate, base->noise[is_steady]) / base->soft_odds[is_steady]);
        if (!is_steady) {
            features[ODDS + p] = odds;
            features[POPULAR_ODDS + p] = odds * popularity;
        }
        features[RATE + p] = RATE_SCALE * (estimate - base->rate);
        features[RIVAL + p] =
            estimate >= summary->of[p].highest ? summary->of[p].second : summary->of[p].highest;
        consensus += USUAL_MIX[p] * odds;
    }
    features[POPULARITY] = popularity;
    features[CONSENSUS] = consensus;
    features[BASE_ODDS] = base->log_odds;
    features[INTERCEPT] = 1;
}

// Cells that are true, or look it, teach more than the many that are plainly false.
static double interest(const Stack *stack, size_t item, size_t category)
{
    double highest = stack->baselines[category][UNLABELLED].rate;
    for (size_t p = 0; p < PREDICTORS; p++)
        highest = MAX(highest, floats_row(&stack->predictions[p], item)[category]);
    return labels_has(stack->training->labels, item, category) ? 1 : MIN(highest, 1);
}

// A weighted sample of the labelled items' cells. A case's item is its place among those items.
static Cases sample_cells(const Stack *stack)
{
    const Training *training = stack->training;
    size_t items = MIN(training->labelled_count, MOST_ITEMS);
    double total_interest = 0;
    for (size_t i = 0; i < items; i++)
        for (size_t c = 0; c < training->categories; c++)
            total_interest += interest(stack, training->labelled[i], c);

    Cases cases = cases_new(2 * (size_t)MOST_CASES, FEATURES);
    Random random = random_stream(0, 0);
    for (size_t i = 0; i < items; i++) {
        size_t item = training->labelled[i];
        Summary summary = summary_of(stack, item);
        for (size_t c = 0; c < training->categories; c++) {
            double chance = MIN(1, interest(stack, item, c) * MOST_CASES / total_interest);
            if (random_uniform(&random) >= chance || cases.features.rows == 2 * (size_t)MOST_CASES)
                continue;
            float *features =
                add_case(&cases, i, labels_has(training->labels, item, c), 1 / chance);
            describe_cell(stack, &summary, c, features);
            // The same for the category's members and the rest.
            features[BASE_ODDS] = stack->baselines[c][UNLABELLED].log_odds;
        }
    }
    return cases;
}

// Without the items of one fold, if it is below FOLDS.
static void fit_weights(const Cases *all, size_t fold, size_t labelled, float *coefficients)
{
    Cases others = *all;
    others.weights = allocate(all->features.rows, sizeof(float));
    for (size_t i = 0; i < all->features.rows; i++)
        others.weights[i] = all->items[i] % FOLDS == fold ? 0 : all->weights[i];
    float centre[FEATURES] = {[CONSENSUS] = 1, [BASE_ODDS] = 1}, penalty[FEATURES];
    for (size_t k = 0; k < FEATURES; k++) {
        float shortage = (k < CONSENSUS ? ITEMS_FOR_MIX : ITEMS_FOR_STRENGTH) / (float)labelled;
        penalty[k] = PENALTY + shortage * shortage;
    }
    fit_logistic(&others, (Prior){centre, penalty}, coefficients);
    free(others.weights);
}

// The factor on all odds at which their probabilities sum to 1. The sum is concave in the factor,
// so Newton's method climbs to it. It starts from the factor that would do if all but the highest
// were tiny.
static double exclusive_factor(const double *odds, size_t count)
{
    double highest = 0, rest = 1e-30, sum = 0;
    for (size_t c = 0; c < count; c++) {
        rest += MIN(odds[c], highest);
        highest = MAX(odds[c], highest);
    }
    double factor = 2 / (rest + sqrt(rest * rest + 4 * highest * rest));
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

VECTORISED static void predict_item(const Stack *stack, size_t item, const float *coefficients,
                                    double *row)
{
    const float SUREST_LOG_ODDS = 30; // so that no probability is exactly 0 or 1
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

static Matrix stack(const Training *training, const Floats *predictions)
{
    // A labelled item gets coefficients fitted without its fold; the last are for the rest.
    float coefficients[FOLDS + 1][PADDED] = {[FOLDS] = {[CONSENSUS] = 1, [BASE_ODDS] = 1}};
    Stack stack = {training, predictions, allocate(training->categories, sizeof *stack.baselines)};
    for (size_t c = 0; c < training->categories; c++)
        for (size_t standing = 0; standing < STANDINGS; standing++)
            stack.baselines[c][standing] = baseline_of(training, c, standing);
    Cases cases = sample_cells(&stack);
    fit_weights(&cases, FOLDS, training->labelled_count, coefficients[FOLDS]);
#pragma omp parallel for schedule(dynamic)
    for (size_t fold = 0; fold < FOLDS; fold++) {
        memcpy(coefficients[fold], coefficients[FOLDS], sizeof coefficients[fold]);
        fit_weights(&cases, fold, training->labelled_count, coefficients[fold]);
    }

    Matrix probabilities = matrix_named(training->labels->items, training->labels->categories);
    uint8_t *fold_of = allocate(probabilities.rows, sizeof *fold_of);
    memset(fold_of, FOLDS, probabilities.rows);
    for (size_t i = 0; i < training->labelled_count; i++)
        fold_of[training->labelled[i]] = (uint8_t)(i % FOLDS);
#pragma omp parallel for schedule(dynamic, 64)
    for (size_t item = 0; item < probabilities.rows; item++)
        predict_item(&stack, item, coefficients[fold_of[item]], matrix_row(&probabilities, item));
    free(fold_of);
    free(stack.baselines);
    cases_free(&cases);
    return probabilities;
}

static float *popularity_of(const Adjacency *adjacency)
{
    float *popularity = allocate(adjacency->size, sizeof *popularity);
    double mean = 0, variance = 0, count = (double)adjacency->size;
    for (size_t x = 0; x < adjacency->size; x++) {
        popularity[x] = logf(adjacency->total[x]);
        mean += popularity[x] / count;
    }
    for (size_t x = 0; x < adjacency->size; x++)
        variance += (popularity[x] - mean) * (popularity[x] - mean) / count;
    // Differences of a few percent are not blown up.
    double deviation = MAX(sqrt(variance), 0.5);
    for (size_t x = 0; x < adjacency->size; x++)
        popularity[x] = (float)((popularity[x] - mean) / deviation);
    return popularity;
}

Matrix suggest(Adjacency *adjacency, const Labels *labels)
{
    Training training = {labels,
                         adjacency->size,
                         names_count(labels->categories),
                         adjacency_shuffled_items(adjacency, labels),
                         allocate(adjacency->size, sizeof(uint32_t)),
                         .popularity = popularity_of(adjacency)};
    for (size_t i = 0; i < training.items; i++)
        if (labels_count(labels, training.shuffled[i]))
            training.labelled[training.labelled_count++] = training.shuffled[i];

    Floats predictions[PREDICTORS];
    predict(&training, adjacency, predictions);
    Matrix probabilities = stack(&training, predictions);
    progress_clear();

    for (size_t predictor = 0; predictor < PREDICTORS; predictor++)
        free(predictions[predictor].values);
    return probabilities;
}
