// Why an item is in a category: the votes of the labelled items that it meets more often than
// chance would have it. The adjacency must be weighed by excess.
#pragma once

#include "learned/pairs/explanation.h"
#include "learned/suggest/adjacency.h"
#include "learned/suggest/review.h"

// A share is a part of all the votes on the item. It is positive, and the profile 1, where the
// voter has the category; else negative, and 0.
Explanation explain_by_votes(const Graph *graph, const Adjacency *adjacency, const Labels *labels,
                             size_t item, size_t category, size_t number);

enum { MOST_REASONS = 3, MOST_LEANINGS = 5 };

typedef struct {
    bool is_wanted;
    size_t count;
    Pull of[MOST_REASONS]; // largest share first
} Reasons;

// Fills in an element for each category: the first few of those pulls, if a reader may ask for
// them.
void find_reasons(const Adjacency *adjacency, const Review *review, size_t item, Reasons *reasons);
