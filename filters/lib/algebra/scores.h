// How well scores separate the cases that are true from the rest, as scikit-learn defines it.
// Equal scores count as one threshold, and a NAN score takes no part.
#pragma once

#include <stdbool.h>
#include <stddef.h>

// The true and the false cases whose score is at least the threshold.
typedef struct {
    double threshold;
    size_t positives, negatives;
} RocPoint;

typedef struct {
    size_t positives, negatives; // in all
    size_t count;
    RocPoint *points; // one for each distinct score, highest first; free() it
} Roc;

Roc roc_curve(const double *scores, const bool *truth, size_t count);

// The chance that a true case outscores a false one, a tie being half. NAN without both kinds.
double roc_auc(const Roc *roc);
// The mean precision at the true cases. NAN without any.
double roc_average_precision(const Roc *roc);
// DeLong's standard error of the AUC. NAN without two cases of each kind.
double roc_auc_error(const Roc *roc);
// Mann and Whitney's test: the AUC's standard deviations above that of scores that say nothing, and
// the chance of so many.
double roc_z(const Roc *roc);
double roc_p_value(const Roc *roc);
