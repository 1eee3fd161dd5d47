// Each item as a short vector of unit length, from a truncated SVD of the positive PMI.
#pragma once

#include "suggest/company.h"

enum { COARSE_DIMENSIONS = 16, SMOOTH_DIMENSIONS = 32 };

// Both have a row for each item.
typedef struct {
    Matrix coarse; // the main directions, with nearly equal say
    Matrix smooth; // the mean of the companions' vectors, which is steadier for rare items
} Embedding;

Embedding embed(const Company *company);
void embedding_free(Embedding *embedding);
