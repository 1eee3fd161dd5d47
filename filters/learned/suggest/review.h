// What the probabilities say of the labels: which are missing or look wrong, and which items are
// bridges. docs/suggest.md gives each rule.
#pragma once

#include "data/labels.h"
#include "tables/lists_table.h"

// For a doubt, the lists must put the item elsewhere with this probability: silence is no evidence.
#define ELSEWHERE 0.4

typedef struct {
    const Matrix *matrix; // of probabilities
    const Labels *labels;
    const double *lists;      // of each item; NAN where that is not known
    const bool *is_predicted; // of each category
    Matrix overlap;           // the number of items that have both of two categories
    double labelled;
} Review;

Review review_of(const Matrix *probabilities, const Labels *labels, const double *lists,
                 const bool *is_predicted);

static inline double share_with(const Review *review, size_t category)
{
    return (double)review->labels->sizes[category] / review->labelled;
}

// The likeliest category that the item lacks, other than `except`, or NO_NAME.
uint32_t likeliest_lacking(const Review *review, size_t item, uint32_t except);
// Whether the item has the category once doubted labels are dropped and likely ones filled in.
bool is_member(const Review *review, size_t item, size_t category);

typedef struct {
    uint32_t item;
    uint32_t own, other; // one of its labels and a category that it lacks, or NO_NAME
} Finding;

typedef struct {
    Finding *of; // strongest first, then by name; free() it
    size_t count;
} Findings;

// Completes an item's finding and returns its strength, or NAN if there is none.
typedef double Finder(const Review *review, Finding *finding);
Findings find(const Review *review, Finder *finder);

// For an unlabelled item whose likeliest category is predicted, and for one with a doubted label.
Finder suggest_label, doubt_label;

// Bridges are labelled items that reach into a category that is not their own.
// In centralities: the item's highest column is none of its labels. Of the review, only the matrix
// and the labels are needed.
Finder bridge_by_rank;
// In held-out probabilities: it is well inside one of its categories and one that it lacks.
Finder bridge_by_probability;

// Labels by the categories reached. A bridge by rank counts under each of its labels. Other items
// count once, on the diagonal, unless a label of theirs is doubted.
Matrix count_bridges(const Review *review, Findings bridges);
