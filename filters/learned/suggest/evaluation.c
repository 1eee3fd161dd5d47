#include "learned/suggest/evaluation.h"

#include "algebra/scores.h"
#include "base/memory.h"
#include "base/sort.h"
#include "data/item_sets.h"

#include <math.h>
#include <stdlib.h>

// No category is predicted unless one passes within bands of popularity at the first level, divided
// by their number (Bonferroni). Then the second bounds the share of those that shuffled labels
// would give (Benjamini and Hochberg 1995).
static const double FALSE_ALARMS = 0.01, FALSE_DISCOVERIES = 0.05;
// Among thousands of items a lower AUC can be significant, but says nothing of any one of them.
static const double LEAST_AUC = 0.6;

// Over all orders of the cases. A true case at rank r has itself and, on average, a fixed share of
// the r - 1 before it to its credit.
static double chance_precision(size_t positives, size_t count)
{
    double others = count > 1 ? ((double)positives - 1) / (double)(count - 1) : 1, sum = 0;
    for (size_t rank = 1; rank <= count; rank++)
        sum += (1 + (double)(rank - 1) * others) / (double)rank;
    return sum / (double)count;
}

// The labelled items in bands of like popularity. Shuffled lists keep each item's popularity, and
// that alone tells some categories, so items are also compared within their band.
static ItemSets popularity_bands(const Labels *labels, const double *popularity)
{
    size_t size = names_count(labels->items), count = 0;
    uint32_t *items = sorted_order(popularity, size, 1);
    for (size_t i = 0; i < size; i++)
        if (labels_count(labels, items[i]))
            items[count++] = items[i];
    // Narrower bands leave less of popularity in them, but also fewer items to compare.
    size_t most = MAX((size_t)cbrt((double)count), 1), bands = 0;
    size_t *start = allocate(most + 1, sizeof *start);
    for (size_t end = 1; end <= count; end++)
        if (end == count || (end * most >= (bands + 1) * count &&
                             popularity[items[end]] > popularity[items[end - 1]]))
            start[++bands] = end;
    return (ItemSets){bands, start, items};
}

// Two members that meet by chance each raise the other's score, which doubles the variance.
static double p_value_of(double z)
{
    return erfc(z / 2) / 2;
}

// Van Elteren's test, which is Mann and Whitney's within bands. 1 if the AUC there is too low.
static double p_value_in_bands(const double *scores, const bool *truth, const ItemSets *bands)
{
    double excess = 0, weights = 0;
    for (const size_t *start = bands->start; start < bands->start + bands->count; start++) {
        Roc roc = roc_curve(scores + start[0], truth + start[0], start[1] - start[0]);
        double weight =
            (double)(roc.positives * roc.negatives) / (double)(roc.positives + roc.negatives + 1);
        excess += weight > 0 ? weight * (roc_auc(&roc) - 0.5) : 0;
        weights += weight;
        free(roc.points);
    }
    return 0.5 + excess / weights >= LEAST_AUC ? p_value_of(excess / sqrt(weights / 12)) : 1;
}

static Evaluation evaluate_category(const Matrix *matrix, const Labels *labels, size_t category,
                                    const ItemSets *bands, double *p_value, double *in_bands)
{
    size_t count = bands->start[bands->count], suggested = 0, right = 0;
    double *scores = allocate(count, sizeof *scores);
    bool *truth = allocate(count, sizeof *truth);
    for (size_t i = 0; i < count; i++) {
        scores[i] = matrix_row(matrix, bands->items[i])[category];
        truth[i] = labels_has(labels, bands->items[i], category);
        suggested += scores[i] > LIKELY;
        right += scores[i] > LIKELY && truth[i];
    }
    Roc roc = roc_curve(scores, truth, count);
    Evaluation evaluation = {
        .suggested = suggested,
        .precision = (double)right / (double)suggested,
        .recall = (double)right / (double)roc.positives,
        .average_precision = roc_average_precision(&roc),
        .auc = roc_auc(&roc),
        .chance = chance_precision(roc.positives, count),
    };
    *in_bands = evaluation.auc >= LEAST_AUC ? p_value_in_bands(scores, truth, bands) : 1;
    *p_value = *in_bands < 1 ? p_value_of(roc_z(&roc)) : 1;
    free(roc.points);
    free(scores);
    free(truth);
    return evaluation;
}

Evaluations evaluate_categories(const Matrix *scores, const Labels *labels,
                                const double *popularity)
{
    ItemSets bands = popularity_bands(labels, popularity);
    size_t count = scores->columns;
    Evaluation *evaluations = allocate(count, sizeof *evaluations);
    double *p_values = allocate(count, sizeof *p_values);
    double best = 1;
#pragma omp parallel for schedule(dynamic) reduction(min : best)
    for (size_t category = 0; category < count; category++) {
        double in_bands;
        evaluations[category] =
            evaluate_category(scores, labels, category, &bands, &p_values[category], &in_bands);
        best = fmin(best, in_bands);
    }
    uint32_t *order = sorted_order(p_values, count, 1);
    size_t passing = best <= FALSE_ALARMS / (double)count ? count : 0;
    while (passing > 0 &&
           p_values[order[passing - 1]] > FALSE_DISCOVERIES * (double)passing / (double)count)
        passing--;
    bool *is_predicted = allocate(count, sizeof *is_predicted);
    for (size_t i = 0; i < passing; i++)
        is_predicted[order[i]] = true;
    free(order);
    free(p_values);
    free(bands.start);
    free(bands.items);
    return (Evaluations){evaluations, is_predicted};
}
