// Why an item is in a category: the labelled items that it meets more often than chance would have
// it. Each has a vote, its term in Pearson's chi-squared, which shrinks if they seldom meet.
#pragma once

#include "counting/explanation.h"
#include "data/labels.h"

typedef struct {
    const Graph *graph;
    const Labels *labels;
    double *totals;  // of each item's weights
    double sum;      // of the totals
    double smallest; // weight, which stands for one meeting
} Votes;

Votes votes_new(const Graph *graph, const Labels *labels);
void votes_free(Votes *votes);

// A share is a part of all the votes on the item. It is positive, and the profile 1, where the
// voter has the category; else negative, and 0.
Explanation explain_by_votes(const Votes *votes, size_t item, size_t category, size_t number);

enum { MOST_REASONS = 3 };

typedef struct {
    uint32_t item;
    float share, association;
} Reason;

typedef struct {
    uint32_t category; // the item's likeliest
    uint32_t count;
    Reason of[MOST_REASONS]; // the voters that have it, largest share first
} Reasons;

// A new array with an element for each item.
Reasons *find_reasons(const Votes *votes, const Matrix *probabilities);
