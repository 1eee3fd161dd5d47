#include "learned/suggest/review.h"

#include "algebra/ranking.h"
#include "base/memory.h"
#include "learned/suggest/evaluation.h"

#include <math.h>
#include <stdlib.h>

// A doubted label has under this part of its category's base rate, with this many members to spare,
// since so low a rate cannot be learned from a handful.
static const double DOUBTED_PART = 0.125, SPARE_MEMBERS = 2;
// The item's other labels may halve that part at most, so that it is still the lists that speak.
static const double LEAST_LIFT = 0.5;

Review review_of(const Matrix *probabilities, const Labels *labels, const double *lists,
                 const bool *is_predicted)
{
    Review review = {probabilities, labels, lists, is_predicted,
                     .overlap = matrix_new(probabilities->columns, probabilities->columns)};
    for (size_t item = 0; item < probabilities->rows; item++) {
        const uint32_t *own = labels_of(labels, item);
        size_t count = labels_count(labels, item);
        review.labelled += count > 0;
        for (size_t pair = 0; pair < count * count; pair++)
            matrix_row(&review.overlap, own[pair / count])[own[pair % count]]++;
    }
    return review;
}

uint32_t likeliest_lacking(const Review *review, size_t item, uint32_t except)
{
    const double *row = matrix_row(review->matrix, item);
    uint32_t best = NO_NAME;
    for (uint32_t c = 0; c < review->matrix->columns; c++)
        if ((best == NO_NAME || row[c] > row[best]) && c != except &&
            !labels_has(review->labels, item, c))
            best = c;
    return best;
}

// The item's probability as a part of the base rate, times the most by which another of its labels
// makes the category likelier: Adventure vouches for Western.
static double standing(const Review *review, size_t item, size_t category)
{
    const Labels *labels = review->labels;
    double rate = share_with(review, category);
    double lift = labels_count(labels, item) > 1 ? LEAST_LIFT : 1;
    for (size_t i = 0; i < labels_count(labels, item); i++) {
        uint32_t other = labels_of(labels, item)[i];
        double both = matrix_row(&review->overlap, other)[category];
        if (other != category)
            lift = MAX(lift, (both + 1) / (rate * (double)labels->sizes[other] + 1));
    }
    double probability = matrix_row(review->matrix, item)[category];
    return (probability + SPARE_MEMBERS / review->labelled) / rate * lift;
}

// The label that the lists speak against most, or NO_NAME.
static uint32_t doubted_label(const Review *review, size_t item)
{
    uint32_t worst = NO_NAME;
    double lowest = DOUBTED_PART;
    for (size_t i = 0; i < labels_count(review->labels, item); i++) {
        uint32_t label = labels_of(review->labels, item)[i];
        if (standing(review, item, label) < lowest && review->is_predicted[label]) {
            lowest = standing(review, item, label);
            worst = label;
        }
    }
    if (worst == NO_NAME || review->lists[item] < ENOUGH_LISTS)
        return NO_NAME;
    uint32_t other = likeliest_lacking(review, item, NO_NAME);
    return other != NO_NAME && matrix_row(review->matrix, item)[other] >= ELSEWHERE ? worst
                                                                                    : NO_NAME;
}

static bool is_likely(const Review *review, size_t item, size_t category)
{
    return matrix_row(review->matrix, item)[category] > LIKELY && review->is_predicted[category];
}

bool is_member(const Review *review, size_t item, size_t category)
{
    if (!labels_count(review->labels, item))
        return is_likely(review, item, category);
    return labels_has(review->labels, item, category) && doubted_label(review, item) != category;
}

double suggest_label(const Review *review, Finding *finding)
{
    if (labels_count(review->labels, finding->item))
        return NAN;
    uint32_t best = finding->other = likeliest_lacking(review, finding->item, NO_NAME);
    return review->is_predicted[best] ? matrix_row(review->matrix, finding->item)[best] : NAN;
}

double doubt_label(const Review *review, Finding *finding)
{
    size_t item = finding->item;
    finding->own = doubted_label(review, item);
    if (finding->own == NO_NAME)
        return NAN;
    // Beside other labels, a likely category may be one more, and not this one's replacement.
    uint32_t best = likeliest_lacking(review, item, NO_NAME);
    if (labels_count(review->labels, item) == 1 && is_likely(review, item, best))
        finding->other = best;
    return 1 - standing(review, item, finding->own);
}

Findings find(const Review *review, Finder *finder)
{
    size_t items = review->matrix->rows;
    Finding *of_item = allocate(items, sizeof *of_item);
    double *strength = allocate(items, sizeof *strength);
    for (uint32_t item = 0; item < items; item++) {
        of_item[item] = (Finding){item, NO_NAME, NO_NAME};
        strength[item] = finder(review, &of_item[item]);
    }
    uint32_t *by_name = names_order(review->matrix->row_names);
    Ranked *ranked = allocate(items, sizeof *ranked);
    size_t count = highest_values(strength, 1, by_name, items, items, ranked);
    Findings findings = {allocate(count, sizeof(Finding)), count};
    for (size_t i = 0; i < count; i++)
        findings.of[i] = of_item[ranked[i].index];
    free(ranked);
    free(by_name);
    free(strength);
    free(of_item);
    return findings;
}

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
    return matrix_row(review->matrix, item)[category] >= bar && review->is_predicted[category];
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
                !review->is_predicted || label == bridge->own;
        }
    }
    for (size_t item = 0; item < review->matrix->rows; item++) {
        uint32_t own = highest_own(review, item);
        if (own != NO_NAME && !is_bridge[item] &&
            (!review->is_predicted || doubted_label(review, item) == NO_NAME))
            matrix_row(&counts, own)[own]++;
    }
    free(is_bridge);
    return counts;
}
