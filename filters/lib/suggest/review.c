#include "suggest/review.h"

#include "base/memory.h"
#include "models/scores.h"

#include <stdlib.h>

static const double LIKELY = 0.5, UNLIKELY = 0.1;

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

Findings find_contradictions(const Matrix *probabilities, const Labels *labels)
{
    Findings findings = {allocate(probabilities->rows, sizeof(Finding)), 0};
    for (uint32_t item = 0; item < probabilities->rows; item++) {
        const double *row = matrix_row(probabilities, item);
        Finding finding = examine(probabilities, labels, item);
        if (finding.doubted == NO_NAME || finding.suggested == NO_NAME ||
            row[finding.doubted] >= UNLIKELY || row[finding.suggested] <= LIKELY)
            continue;
        finding.strength = row[finding.suggested] - row[finding.doubted];
        findings.of[findings.count++] = finding;
    }
    qsort(findings.of, findings.count, sizeof(Finding), strongest_first);
    return findings;
}

Evaluation evaluate_category(const Matrix *probabilities, const Labels *labels, size_t category)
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
    Evaluation evaluation = {suggested, (double)right / (double)suggested,
                             (double)right / (double)roc.positives, roc_average_precision(&roc),
                             roc_auc(&roc)};
    free(roc.points);
    free(scores);
    free(truth);
    return evaluation;
}
