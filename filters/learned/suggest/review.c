#include "learned/suggest/review.h"

#include "algebra/scores.h"
#include "base/memory.h"

#include <stdlib.h>

static const double LIKELY = 0.5, UNLIKELY = 0.1;
// For Mann and Whitney's test. Leaving an item out shrinks its own category, which works against
// it, so labels drawn at random pass less often than this.
static const double SIGNIFICANCE = 0.05;

size_t likeliest_category(const Matrix *probabilities, size_t item)
{
    const double *row = matrix_row(probabilities, item);
    size_t best = 0;
    for (size_t c = 1; c < probabilities->columns; c++)
        best = row[c] > row[best] ? c : best;
    return best;
}

static Finding examine(const Matrix *probabilities, const Labels *labels, uint32_t item)
{
    const double *row = matrix_row(probabilities, item);
    Finding finding = {item, NO_NAME, NO_NAME, 0};
    for (uint32_t c = 0; c < probabilities->columns; c++) {
        if (labels_has(labels, item, c)) {
            if (finding.doubted == NO_NAME || row[c] < row[finding.doubted])
                finding.doubted = c;
        } else if (finding.suggested == NO_NAME || row[c] > row[finding.suggested]) {
            finding.suggested = c;
        }
    }
    return finding;
}

static int strongest_first(const void *left, const void *right)
{
    const Finding *a = left, *b = right;
    if (a->strength != b->strength)
        return a->strength > b->strength ? -1 : 1;
    return (a->item > b->item) - (a->item < b->item);
}

Findings find_suggestions(const Matrix *probabilities, const Labels *labels)
{
    Findings findings = {allocate(probabilities->rows, sizeof(Finding)), 0};
    for (uint32_t item = 0; item < probabilities->rows; item++) {
        if (labels_count(labels, item))
            continue;
        Finding finding = examine(probabilities, labels, item);
        finding.strength = matrix_row(probabilities, item)[finding.suggested];
        findings.of[findings.count++] = finding;
    }
    qsort(findings.of, findings.count, sizeof(Finding), strongest_first);
    return findings;
}

bool is_contradicted(const Matrix *probabilities, const Labels *labels, uint32_t item)
{
    const double *row = matrix_row(probabilities, item);
    Finding finding = examine(probabilities, labels, item);
    return finding.doubted != NO_NAME && finding.suggested != NO_NAME &&
           row[finding.doubted] < UNLIKELY && row[finding.suggested] > LIKELY;
}

Findings find_contradictions(const Matrix *probabilities, const Labels *labels)
{
    Findings findings = {allocate(probabilities->rows, sizeof(Finding)), 0};
    for (uint32_t item = 0; item < probabilities->rows; item++) {
        if (!is_contradicted(probabilities, labels, item))
            continue;
        const double *row = matrix_row(probabilities, item);
        Finding finding = examine(probabilities, labels, item);
        finding.strength = row[finding.suggested] - row[finding.doubted];
        findings.of[findings.count++] = finding;
    }
    qsort(findings.of, findings.count, sizeof(Finding), strongest_first);
    return findings;
}

// Over all orders of the cases. A true case at rank r has itself and, on average, a fixed share of
// the r - 1 before it to its credit.
static double chance_precision(size_t positives, size_t count)
{
    double others = count > 1 ? ((double)positives - 1) / (double)(count - 1) : 1, sum = 0;
    for (size_t rank = 1; rank <= count; rank++)
        sum += (1 + (double)(rank - 1) * others) / (double)rank;
    return sum / (double)count;
}

static Evaluation evaluate_category(const Matrix *probabilities, const Labels *labels,
                                    size_t category)
{
    double *scores = allocate(probabilities->rows, sizeof *scores);
    bool *truth = allocate(probabilities->rows, sizeof *truth);
    size_t count = 0, suggested = 0, right = 0;
    for (size_t item = 0; item < probabilities->rows; item++) {
        if (!labels_count(labels, item))
            continue;
        scores[count] = matrix_row(probabilities, item)[category];
        truth[count] = labels_has(labels, item, category);
        suggested += scores[count] > LIKELY;
        right += scores[count] > LIKELY && truth[count];
        count++;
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
    evaluation.is_predicted =
        roc_p_value(&roc) < SIGNIFICANCE && evaluation.average_precision > evaluation.chance;
    free(roc.points);
    free(scores);
    free(truth);
    return evaluation;
}

Evaluation *evaluate_categories(const Matrix *probabilities, const Labels *labels)
{
    Evaluation *evaluations = allocate(probabilities->columns, sizeof *evaluations);
#pragma omp parallel for schedule(dynamic)
    for (size_t category = 0; category < probabilities->columns; category++)
        evaluations[category] = evaluate_category(probabilities, labels, category);
    return evaluations;
}
