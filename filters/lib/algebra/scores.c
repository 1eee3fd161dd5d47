#include "algebra/scores.h"

#include "base/memory.h"
#include "base/sort.h"

#include <math.h>
#include <stdlib.h>

Roc roc_curve(const double *scores, const bool *truth, size_t count)
{
    Roc roc = {.points = allocate(count, sizeof *roc.points)};
    uint32_t *order = sorted_order(scores, count, 1);
    for (size_t rank = count; rank-- > 0;) {
        double score = scores[order[rank]];
        if (isnan(score))
            continue;
        roc.positives += truth[order[rank]];
        roc.negatives += !truth[order[rank]];
        if (roc.count == 0 || roc.points[roc.count - 1].threshold != score)
            roc.count++;
        roc.points[roc.count - 1] = (RocPoint){score, roc.positives, roc.negatives};
    }
    free(order);
    return roc;
}

// The cases that tie at one threshold, and the middle of the curve's step there.
typedef struct {
    double positives, negatives;
    double true_rate, false_rate;
} Step;

static Step step_to(const Roc *roc, size_t index)
{
    RocPoint from = index ? roc->points[index - 1] : (RocPoint){0}, to = roc->points[index];
    return (Step){
        .positives = (double)(to.positives - from.positives),
        .negatives = (double)(to.negatives - from.negatives),
        .true_rate = (double)(from.positives + to.positives) / (double)(2 * roc->positives),
        .false_rate = (double)(from.negatives + to.negatives) / (double)(2 * roc->negatives),
    };
}

double roc_auc(const Roc *roc)
{
    if (!roc->positives || !roc->negatives)
        return NAN;
    // Counted in whole half-pairs, so that 0.5 and 1 come out exactly.
    uint64_t halves = 0;
    RocPoint from = {0};
    for (size_t i = 0; i < roc->count; from = roc->points[i++])
        halves += (roc->points[i].negatives - from.negatives) *
                  (roc->points[i].positives + from.positives);
    return (double)halves / (2 * (double)roc->positives * (double)roc->negatives);
}

double roc_average_precision(const Roc *roc)
{
    if (!roc->positives)
        return NAN;
    double sum = 0;
    for (size_t i = 0; i < roc->count; i++) {
        RocPoint point = roc->points[i];
        double precision = (double)point.positives / (double)(point.positives + point.negatives);
        sum += step_to(roc, i).positives * precision;
    }
    return sum / (double)roc->positives;
}

double roc_auc_error(const Roc *roc)
{
    if (roc->positives < 2 || roc->negatives < 2)
        return NAN;
    double area = roc_auc(roc), among_true = 0, among_false = 0;
    for (size_t i = 0; i < roc->count; i++) {
        Step step = step_to(roc, i);
        double beaten = 1 - step.false_rate - area, beating = step.true_rate - area;
        among_true += step.positives * beaten * beaten;
        among_false += step.negatives * beating * beating;
    }
    double positives = (double)roc->positives, negatives = (double)roc->negatives;
    return sqrt(among_true / (positives * (positives - 1)) +
                among_false / (negatives * (negatives - 1)));
}

double roc_z(const Roc *roc)
{
    if (!roc->positives || !roc->negatives)
        return NAN;
    if (roc->count == 1)
        return -INFINITY;
    double pairs = (double)roc->positives * (double)roc->negatives;
    double cases = (double)(roc->positives + roc->negatives), ties = 0;
    for (size_t i = 0; i < roc->count; i++) {
        Step step = step_to(roc, i);
        double tied = step.positives + step.negatives;
        ties += tied * tied * tied - tied;
    }
    double variance = pairs / 12 * (cases + 1 - ties / (cases * (cases - 1)));
    double excess = (roc_auc(roc) - 0.5) * pairs - 0.5; // with the continuity correction
    return excess / sqrt(variance);
}

double roc_p_value(const Roc *roc)
{
    return erfc(roc_z(roc) / M_SQRT2) / 2;
}
