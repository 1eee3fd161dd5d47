// The split of rows into the folds of a cross-validation.
#pragma once

#include "data/labels.h"

typedef struct {
    size_t count; // none is empty
    uint32_t *of; // each row's fold; free() it
} Folds;

#define LEAVE_ONE_OUT SIZE_MAX
#define NO_FOLD UINT32_MAX

// Deals the rows at random into `wanted` folds, or into one for each group if there are fewer.
// Each stratum is spread as evenly as can be, and the rows of a group stay together. Both are
// small numbers, one for each row, or NULL.
Folds make_folds(size_t rows, size_t wanted, const uint32_t *strata, const uint32_t *groups,
                 uint64_t seed);

// An item's stratum: 1 + its rarest category, or 0 if it has none.
static inline uint32_t label_stratum(const Labels *labels, size_t item)
{
    size_t count = labels_count(labels, item);
    return count ? 1 + labels_of(labels, item)[count - 1] : 0;
}
