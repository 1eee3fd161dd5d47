#include "learned/suggest/bridges.h"

#include "algebra/ranking.h"
#include "base/memory.h"
#include "learned/suggest/review.h"

#include <math.h>
#include <stdlib.h>

// A bridge's category must lead the item's next by this much: the logarithm of their ratio, times
// the root of its lists, by which its error falls. Four in five then come again in other lists.
static const double LEAD = 6;
// No bridge joins two categories if the larger holds this part of the smaller.
static const double NESTED_PART = 0.6;

typedef struct {
    const Matrix *matrix;
    const Labels *labels;
    uint32_t *column_order;
} Search;

static uint32_t highest_own(const Search *search, size_t item)
{
    const double *row = matrix_row(search->matrix, item);
    uint32_t best = NO_NAME;
    for (size_t i = 0; i < labels_count(search->labels, item); i++) {
        uint32_t column = labels_of(search->labels, item)[i];
        if (!isnan(row[column]) && (best == NO_NAME || row[column] > row[best]))
            best = column;
    }
    return best;
}

// These two complete a bridge and return its strength, or NAN if the item is none.
static double reach_by_rank(const Search *search, Bridge *bridge)
{
    const double *row = matrix_row(search->matrix, bridge->item);
    Ranked top = {0};
    highest_values(row, 1, search->column_order, search->matrix->columns, 1, &top);
    bridge->other = (uint32_t)top.index;
    return top.value > row[bridge->own] ? top.value : NAN;
}

// An item is well inside a category two thirds of the way from the base rate to certainty. Where
// each item has one label, two categories must share that: a third will do, and so will 0.4.
static bool is_well_in(const Review *review, size_t item, size_t category)
{
    double rate = share_with(review, category);
    bool one_label_each =
        (double)review->labels->start[review->probabilities->rows] == review->labelled;
    double bar = one_label_each ? MIN(rate + (1 - rate) / 3, 0.4) : rate + (1 - rate) * 2 / 3;
    return matrix_row(review->probabilities, item)[category] >= bar &&
           review->evaluations[category].is_predicted;
}

// Like rock and classic rock.
static bool are_nested(const Review *review, size_t a, size_t b)
{
    const size_t *sizes = review->labels->sizes;
    return matrix_row(&review->overlap, a)[b] >= NESTED_PART * (double)MIN(sizes[a], sizes[b]);
}

static double reach_by_probability(const Review *review, Bridge *bridge)
{
    size_t item = bridge->item;
    const double *row = matrix_row(review->probabilities, item);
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
    if (own == NO_NAME)
        return NAN;
    bridge->own = own;
    bridge->other = other;
    return row[own] * row[other]; // highest where both are high and neither is far behind
}

static void count_bridge(Matrix *counts, const Labels *labels, Bridge bridge, BridgeRule rule)
{
    for (size_t i = 0; i < labels_count(labels, bridge.item); i++) {
        uint32_t label = labels_of(labels, bridge.item)[i];
        if (rule == BRIDGE_BY_RANK || label == bridge.own)
            matrix_row(counts, label)[bridge.other]++;
    }
}

// Ties go by name.
static void list_by_strength(Bridges *result, const Matrix *matrix, const Bridge *of_item,
                             const double *strength)
{
    uint32_t *row_order = names_order(matrix->row_names);
    Ranked *ranked = allocate(result->count, sizeof *ranked);
    highest_values(strength, 1, row_order, matrix->rows, result->count, ranked);
    result->bridges = allocate(result->count, sizeof *result->bridges);
    for (size_t i = 0; i < result->count; i++) {
        Bridge *bridge = &result->bridges[i];
        *bridge = of_item[ranked[i].index];
        bridge->own_value = matrix_row(matrix, bridge->item)[bridge->own];
        bridge->other_value = matrix_row(matrix, bridge->item)[bridge->other];
    }
    free(ranked);
    free(row_order);
}

Bridges find_bridges(const Matrix *matrix, const Labels *labels, BridgeRule rule,
                     const double *lists, bool with_counts)
{
    Search search = {matrix, labels, .column_order = names_order(matrix->column_names)};
    bool is_learned = rule == BRIDGE_BY_PROBABILITY;
    Review review = is_learned ? review_of(matrix, labels, lists) : (Review){0};

    Bridges result = {0};
    if (with_counts)
        result.counts = matrix_named(matrix->column_names, matrix->column_names);
    Bridge *of_item = allocate(matrix->rows, sizeof *of_item);
    double *strength = allocate(matrix->rows, sizeof *strength);
    for (uint32_t item = 0; item < matrix->rows; item++) {
        Bridge *bridge = &of_item[item];
        *bridge = (Bridge){.item = item, .own = highest_own(&search, item)};
        strength[item] = NAN;
        if (bridge->own == NO_NAME)
            continue;
        result.judged++;
        if (is_learned && doubted_label(&review, item) != NO_NAME)
            continue;
        strength[item] =
            is_learned ? reach_by_probability(&review, bridge) : reach_by_rank(&search, bridge);
        result.count += isnan(strength[item]) ? 0 : 1;
        if (with_counts && isnan(strength[item]))
            matrix_row(&result.counts, bridge->own)[bridge->own]++;
        else if (with_counts)
            count_bridge(&result.counts, labels, *bridge, rule);
    }
    list_by_strength(&result, matrix, of_item, strength);

    free(strength);
    free(of_item);
    review_free(&review);
    free(search.column_order);
    return result;
}
