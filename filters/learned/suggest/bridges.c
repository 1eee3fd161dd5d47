#include "learned/suggest/bridges.h"

#include "algebra/ranking.h"
#include "base/memory.h"
#include "learned/suggest/review.h"
#include "names/matcher.h"

#include <math.h>
#include <stdlib.h>

// The same labels with the matrix's columns as their categories. Those that have none are dropped.
static Labels labels_by_column(const Labels *labels, const Matrix *matrix)
{
    uint32_t *columns = match_names(labels->categories, matrix->column_names);
    Labels result = {labels->items, matrix->column_names, allocate(matrix->columns, sizeof(size_t)),
                     allocate(matrix->rows + 1, sizeof(size_t)),
                     allocate(labels->start[matrix->rows], sizeof(uint32_t))};
    for (size_t item = 0, kept = 0; item < matrix->rows; item++) {
        for (size_t i = 0; i < labels_count(labels, item); i++) {
            uint32_t column = columns[labels_of(labels, item)[i]];
            if (column != NO_NAME) {
                result.category[kept++] = column;
                result.sizes[column]++;
            }
        }
        result.start[item + 1] = kept;
    }
    free(columns);
    return result;
}

typedef struct {
    const Matrix *matrix;
    Labels labels; // by column
    uint32_t *column_order;
    size_t labelled;
    Evaluation *evaluations; // for BRIDGE_BY_PROBABILITY
} Search;

static uint32_t highest_own(const Search *search, size_t item)
{
    const double *row = matrix_row(search->matrix, item);
    uint32_t best = NO_NAME;
    for (size_t i = 0; i < labels_count(&search->labels, item); i++) {
        uint32_t column = labels_of(&search->labels, item)[i];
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

// Clearly is at least halfway from the base rate to certainty. Where each item has one label, two
// categories must share that certainty, so a third of the way will do, and so will 0.4.
static bool is_clearly_in(const Search *search, const double *row, size_t category)
{
    double rate = (double)search->labels.sizes[category] / (double)search->labelled;
    bool one_label_each = search->labels.start[search->matrix->rows] == search->labelled;
    double bar = one_label_each ? MIN(rate + (1 - rate) / 3, 0.4) : rate + (1 - rate) / 2;
    return row[category] >= bar && search->evaluations[category].is_predicted;
}

static double reach_by_probability(const Search *search, Bridge *bridge)
{
    const Labels *labels = &search->labels;
    const double *row = matrix_row(search->matrix, bridge->item);
    if (is_contradicted(search->matrix, labels, bridge->item))
        return NAN;
    uint32_t best[2] = {NO_NAME, NO_NAME}; // of the categories that it lacks, and that it has
    for (uint32_t c = 0; c < search->matrix->columns; c++) {
        uint32_t *slot = &best[labels_has(labels, bridge->item, c)];
        if (is_clearly_in(search, row, c) && (*slot == NO_NAME || row[c] > row[*slot]))
            *slot = c;
    }
    if (best[0] == NO_NAME || best[1] == NO_NAME)
        return NAN;
    *bridge = (Bridge){bridge->item, best[1], best[0]};
    return row[best[0]] * row[best[1]]; // highest where both are high and neither is far behind
}

static void count_bridge(Matrix *counts, const Labels *labels, Bridge bridge, BridgeRule rule)
{
    for (size_t i = 0; i < labels_count(labels, bridge.item); i++) {
        uint32_t label = labels_of(labels, bridge.item)[i];
        if (rule == BRIDGE_BY_RANK || label == bridge.own)
            matrix_row(counts, label)[bridge.other]++;
    }
}

static void list_by_strength(Bridges *result, const Matrix *matrix, const Bridge *of_item,
                             const double *strength)
{
    uint32_t *row_order = names_order(matrix->row_names);
    Ranked *ranked = allocate(matrix->rows, sizeof *ranked);
    result->count = highest_values(strength, 1, row_order, matrix->rows, matrix->rows, ranked);
    result->bridges = allocate(result->count, sizeof *result->bridges);
    for (size_t i = 0; i < result->count; i++)
        result->bridges[i] = of_item[ranked[i].index];
    free(ranked);
    free(row_order);
}

Bridges find_bridges(const Matrix *matrix, const Labels *labels, BridgeRule rule, bool with_counts)
{
    Search search = {matrix, labels_by_column(labels, matrix),
                     .column_order = names_order(matrix->column_names)};
    for (size_t item = 0; item < matrix->rows; item++)
        search.labelled += labels_count(&search.labels, item) > 0;
    if (rule == BRIDGE_BY_PROBABILITY)
        search.evaluations = evaluate_categories(matrix, &search.labels);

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
        strength[item] = search.evaluations ? reach_by_probability(&search, bridge)
                                            : reach_by_rank(&search, bridge);
        if (with_counts && isnan(strength[item]))
            matrix_row(&result.counts, bridge->own)[bridge->own]++;
        else if (with_counts)
            count_bridge(&result.counts, &search.labels, *bridge, rule);
    }
    list_by_strength(&result, matrix, of_item, strength);

    free(strength);
    free(of_item);
    free(search.evaluations);
    free(search.column_order);
    free(search.labels.sizes);
    free(search.labels.start);
    free(search.labels.category);
    return result;
}
