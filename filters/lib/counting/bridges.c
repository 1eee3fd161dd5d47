#include "counting/bridges.h"

#include "algebra/ranking.h"
#include "base/memory.h"
#include "names/matcher.h"

#include <math.h>
#include <stdlib.h>

static uint32_t highest_own(const double *row, const Labels *labels, size_t item,
                            const uint32_t *columns)
{
    uint32_t best = NO_NAME;
    for (size_t i = 0; i < labels_count(labels, item); i++) {
        uint32_t column = columns[labels_of(labels, item)[i]];
        if (column != NO_NAME && !isnan(row[column]) &&
            (best == NO_NAME || row[column] > row[best]))
            best = column;
    }
    return best;
}

static void count_item(Matrix *counts, Bridge bridge, const Labels *labels, const uint32_t *columns)
{
    if (bridge.other == bridge.own) {
        matrix_row(counts, bridge.own)[bridge.own]++;
        return;
    }
    for (size_t i = 0; i < labels_count(labels, bridge.item); i++) {
        uint32_t column = columns[labels_of(labels, bridge.item)[i]];
        if (column != NO_NAME)
            matrix_row(counts, column)[bridge.other]++;
    }
}

Bridges find_bridges(const Matrix *matrix, const Labels *labels, bool with_counts)
{
    Bridges result = {0};
    if (with_counts)
        result.counts = matrix_named(matrix->column_names, matrix->column_names);
    uint32_t *columns = match_names(labels->categories, matrix->column_names);
    uint32_t *column_order = names_order(matrix->column_names);
    Bridge *all = allocate(matrix->rows, sizeof *all);
    double *strength = allocate(matrix->rows, sizeof *strength);

    for (uint32_t item = 0; item < matrix->rows; item++) {
        const double *row = matrix_row(matrix, item);
        uint32_t own = highest_own(row, labels, item, columns);
        strength[item] = NAN;
        if (own == NO_NAME)
            continue;
        Ranked top = {0};
        highest_values(row, 1, column_order, matrix->columns, 1, &top);
        all[item] = (Bridge){item, own, top.value > row[own] ? (uint32_t)top.index : own};
        if (all[item].other != own)
            strength[item] = top.value;
        if (with_counts)
            count_item(&result.counts, all[item], labels, columns);
        result.judged++;
    }

    uint32_t *row_order = names_order(matrix->row_names);
    Ranked *ranked = allocate(matrix->rows, sizeof *ranked);
    result.count = highest_values(strength, 1, row_order, matrix->rows, matrix->rows, ranked);
    result.bridges = allocate(result.count, sizeof *result.bridges);
    for (size_t i = 0; i < result.count; i++)
        result.bridges[i] = all[ranked[i].index];

    free(ranked);
    free(row_order);
    free(strength);
    free(all);
    free(column_order);
    free(columns);
    return result;
}
