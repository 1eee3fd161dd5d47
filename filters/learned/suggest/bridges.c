#include "learned/suggest/bridges.h"

#include "base/memory.h"

#include <math.h>
#include <stdlib.h>

// A bridge's category must lead the item's next by this much: the logarithm of their ratio, times
// the root of its lists, by which its error falls. Four in five then come again in other lists.
static const double LEAD = 6;
// No bridge joins two categories if the larger holds this part of the smaller.
static const double NESTED_PART = 0.6;

static uint32_t highest_own(const Review *review, size_t item)
{
    const double *row = matrix_row(review->matrix, item);
    uint32_t best = NO_NAME;
    for (size_t i = 0; i < labels_count(review->labels, item); i++) {
        uint32_t column = labels_of(review->labels, item)[i];
        if (!isnan(row[column]) && (best == NO_NAME || row[column] > row[best]))
            best = column;
    }
    return best;
}

double bridge_by_rank(const Review *review, Finding *bridge)
{
    const Matrix *matrix = review->matrix;
    const double *row = matrix_row(matrix, bridge->item);
    uint32_t top = bridge->own = highest_own(review, bridge->item);
    for (uint32_t c = 0; top != NO_NAME && c < matrix->columns; c++)
        if (row[c] > row[top] || (row[c] == row[top] && top != bridge->own &&
                                  text_compare(names_get(matrix->column_names, c),
                                               names_get(matrix->column_names, top)) < 0))
            top = c;
    bridge->other = top;
    return top == bridge->own ? NAN : row[top];
}

// An item is well inside a category two thirds of the way from the base rate to certainty. Where
// each item has one label, two categories must share that: a third will do, and so will 0.4.
static bool is_well_in(const Review *review, size_t item, size_t category)
{
    double rate = share_with(review, category);
    bool one_label_each = (double)review->labels->start[review->matrix->rows] == review->labelled;
    double bar = one_label_each ? MIN(rate + (1 - rate) / 3, 0.4) : rate + (1 - rate) * 2 / 3;
    return matrix_row(review->matrix, item)[category] >= bar &&
           review->evaluations[category].is_predicted;
}

// Like rock and classic rock.
static bool are_nested(const Review *review, size_t a, size_t b)
{
    const size_t *sizes = review->labels->sizes;
    return matrix_row(&review->overlap, a)[b] >= NESTED_PART * (double)MIN(sizes[a], sizes[b]);
}

double bridge_by_probability(const Review *review, Finding *bridge)
{
    size_t item = bridge->item;
    const double *row = matrix_row(review->matrix, item);
    uint32_t other = likeliest_lacking(review, item, NO_NAME), own = NO_NAME;
    if (other == NO_NAME || review->lists[item] < ENOUGH_LISTS || !is_well_in(review, item, other))
        return NAN;
    uint32_t next = likeliest_lacking(review, item, other);
    double lists = isnan(review->lists[item]) ? ENOUGH_LISTS : review->lists[item];
    if (next != NO_NAME && log(row[other] / row[next]) * sqrt(lists) < LEAD)
        return NAN;
    for (size_t i = 0; i < labels_count(review->labels, item); i++) {
        uint32_t label = labels_of(review->labels, item)[i];
        if (is_well_in(review, item, label) && !are_nested(review, label, other) &&
            (own == NO_NAME || row[label] > row[own]))
            own = label;
    }
    if (own == NO_NAME || doubted_label(review, item) != NO_NAME)
        return NAN;
    bridge->own = own;
    bridge->other = other;
    return row[own] * row[other]; // highest where both are high and neither is far behind
}

Matrix count_bridges(const Review *review, Findings bridges)
{
    const Labels *labels = review->labels;
    Matrix counts = matrix_named(labels->categories, labels->categories);
    bool *is_bridge = allocate(review->matrix->rows, sizeof *is_bridge);
    for (const Finding *bridge = bridges.of; bridge < bridges.of + bridges.count; bridge++) {
        is_bridge[bridge->item] = true;
        for (size_t i = 0; i < labels_count(labels, bridge->item); i++) {
            uint32_t label = labels_of(labels, bridge->item)[i];
            matrix_row(&counts, label)[bridge->other] +=
                !review->evaluations || label == bridge->own;
        }
    }
    for (size_t item = 0; item < review->matrix->rows; item++) {
        uint32_t own = highest_own(review, item);
        if (own != NO_NAME && !is_bridge[item] &&
            (!review->evaluations || doubted_label(review, item) == NO_NAME))
            matrix_row(&counts, own)[own]++;
    }
    free(is_bridge);
    return counts;
}
