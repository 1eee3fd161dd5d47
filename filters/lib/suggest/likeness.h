// How alike some items are to each of some others, the references.
#pragma once

#include "suggest/company.h"

typedef struct {
    const uint32_t *items, *references;
    size_t rows, columns; // how many of each
    bool is_square;       // the items are the references, and only cells below the diagonal count
} Comparison;

// Each returns a new table of items by references.
// The cosine of the two rows of positive PMI.
float *compare_company(const Company *company, Comparison comparison);
// The dot product of the two rows of the matrix.
float *compare_points(const Matrix *points, Comparison comparison);
// link_strength(), or 0.
float *compare_links(const Company *company, Comparison comparison);
