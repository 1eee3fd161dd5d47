// Why an item is in a category: the votes of the labelled items that it meets more often than
// chance would have it. The adjacency must be weighed by EXCESS.
#pragma once

#include "data/labels.h"
#include "learned/pairs/explanation.h"
#include "learned/suggest/adjacency.h"

// A share is a part of all the votes on the item. It is positive, and the profile 1, where the
// voter has the category; else negative, and 0.
Explanation explain_by_votes(const Graph *graph, const Adjacency *adjacency, const Labels *labels,
                             size_t item, size_t category, size_t number);

enum { MOST_REASONS = 3 };

typedef struct {
    size_t count;
    Pull of[MOST_REASONS]; // largest share first
} Reasons;

// The first few of those pulls, without the cost of sorting them all.
Reasons find_reasons(const Adjacency *adjacency, const Labels *labels, size_t item,
                     size_t category);
