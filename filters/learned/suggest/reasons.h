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

#define REASONS_HEADER "explained category item share lists"

// Writes the first few of those pulls, for each item and category that a reader may ask about.
void save_reasons(const char *path, const Review *review, const Adjacency *adjacency);
