// Labelled items that reach into a category that is not their own (docs/suggest.md).
#pragma once

#include "learned/suggest/review.h"

// In centralities: the item's highest column is none of its labels. Of the review, only the matrix
// and the labels are needed.
Finder bridge_by_rank;
// In held-out probabilities: it is well inside one of its categories and one that it lacks.
Finder bridge_by_probability;

// Labels by the categories reached. A bridge by rank counts under each of its labels. Other items
// count once, on the diagonal, unless a label of theirs is doubted.
Matrix count_bridges(const Review *review, Findings bridges);
