// The split of rows into the folds of a cross-validation.
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct {
    size_t count; // none is empty
    uint32_t *of; // each row's fold; free() it
} Folds;

#define LEAVE_ONE_OUT SIZE_MAX
#define NO_FOLD UINT32_MAX

// Deals the rows at random into `wanted` folds, or into one for each group if there are fewer.
// Each stratum is spread as evenly as can be, and the rows of a group stay together. Both are
// small numbers, one for each row.
Folds make_folds(size_t rows, size_t wanted, const uint32_t *strata, const uint32_t *groups,
                 uint64_t seed);
