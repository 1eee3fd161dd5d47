// How well scores tell each category of the labelled items (docs/suggest.md).
#pragma once

#include "data/labels.h"

#define LIKELY 0.5 // above this probability, a category counts as suggested

// What is undefined is NAN.
typedef struct {
    size_t suggested;
    double precision, recall, average_precision, auc;
    double chance; // the average precision that a random order has on average
} Evaluation;

typedef struct {
    Evaluation *of;     // each category
    bool *is_predicted; // better than chance, allowing for the number of categories
} Evaluations;

// No score may have seen its item's labels. Only the order of the items' popularities matters, and
// those that are NAN count as equal.
Evaluations evaluate_categories(const Matrix *scores, const Labels *labels,
                                const double *popularity);
