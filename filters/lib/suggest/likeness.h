// How alike any item is to each of a fixed set of items, the references.
#pragma once

#include "suggest/embedding.h"

typedef struct {
    const Company *company;
    const Embedding *embedding;
    size_t count;
    uint32_t *place; // for every item, 1 + its place among the references, or 0
    // An inverted index: for each companion, the references that have it with a positive PMI.
    size_t *start;
    Companion *keepers; // `other` is a place, ascending; `pmi` is divided by the row's length
    float *coarse;      // the references' coarse embedding, dimension by dimension
} References;

References references_new(const Company *company, const Embedding *embedding, const uint32_t *items,
                          size_t count);
void references_free(References *references);

// Three tables of items by references.
typedef struct {
    size_t rows, columns;
    float *company; // the cosine of the two rows of positive PMI
    float *coarse;  // the cosine in the coarse embedding
    float *link;    // link_strength(), or 0
} Likeness;

// Where the items are the references themselves, only the cells below the diagonal count.
typedef enum { ALL_CELLS, BELOW_DIAGONAL } Cells;

Likeness likeness_to(const References *references, const uint32_t *items, size_t count,
                     Cells cells);
void likeness_free(Likeness *likeness);
