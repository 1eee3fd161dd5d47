#include "models/permutation.h"

#include "base/memory.h"
#include "base/messages.h"
#include "base/random.h"
#include "base/sort.h"
#include "models/scorecard.h"

#include <stdlib.h>

enum { AUC, CHANCE, SHUFFLES, AS_WELL, P_VALUE };

// The labelled rows, group by group.
typedef struct {
    uint32_t *rows;
    size_t count, *start; // group i has rows[start[i]] up to rows[start[i + 1] - 1]
    bool are_uniform;     // all rows of a group have the same labels
} Blocks;

static Blocks blocks_of(const Training *training)
{
    const Matrix *targets = &training->targets;
    uint64_t *entries = allocate(targets->rows, sizeof *entries);
    size_t labelled = 0;
    for (uint32_t row = 0; row < targets->rows; row++)
        if (has_target(training, row))
            entries[labelled++] = (uint64_t)training->groups[row] << 32 | row;
    sort_records(entries, labelled, 1, UINT64_MAX);

    Blocks blocks = {allocate(labelled, sizeof(uint32_t)),
                     .start = allocate(labelled + 1, sizeof(size_t)), .are_uniform = true};
    for (size_t i = 0; i < labelled; blocks.start[blocks.count] = ++i) {
        blocks.rows[i] = (uint32_t)entries[i];
        if (i == 0 || entries[i] >> 32 != entries[i - 1] >> 32)
            blocks.count++;
        else
            for (size_t column = 0; column < targets->columns; column++)
                blocks.are_uniform &= matrix_row(targets, blocks.rows[i])[column] ==
                                      matrix_row(targets, blocks.rows[i - 1])[column];
    }
    free(entries);
    return blocks;
}

// A new array: whose labels each row gets. Related rows are no independent evidence, so groups
// that each have one label trade it whole. Otherwise labels move only within their group.
static uint32_t *draw_donors(const Blocks *blocks, size_t rows, Random *random)
{
    uint32_t *donors = no_folds(rows).of;
    uint32_t *others = random_permutation(random, blocks->count);
    for (size_t block = 0; block < blocks->count; block++) {
        const uint32_t *own = blocks->rows + blocks->start[block];
        size_t size = blocks->start[block + 1] - blocks->start[block];
        uint32_t *order = random_permutation(random, size);
        for (size_t i = 0; i < size; i++)
            donors[own[i]] =
                blocks->are_uniform ? blocks->rows[blocks->start[others[block]]] : own[order[i]];
        free(order);
    }
    free(others);
    return donors;
}

// The categories keep their numbers, whatever their new sizes.
static Labels donated_labels(const Labels *labels, const uint32_t *donors, size_t rows)
{
    Labels donated = {labels->items, labels->categories,
                      .start = allocate(rows + 1, sizeof(size_t))};
    for (size_t row = 0; row < rows; row++)
        donated.start[row + 1] =
            donated.start[row] + (donors[row] == NO_FOLD ? 0 : labels_count(labels, donors[row]));
    donated.category = allocate(donated.start[rows], sizeof(uint32_t));
    for (size_t row = 0; row < rows; row++)
        for (size_t k = 0; k < labels_count(&donated, row); k++)
            donated.category[donated.start[row] + k] = labels_of(labels, donors[row])[k];
    return donated;
}

// Fills in the held-out AUC of each category, and then their mean.
static void measure_areas(const Training *training, Validation validation, double *areas)
{
    validation.is_trial = true;
    HeldOut held_out = cross_validate(training, &validation);
    Comparison comparison = compare(&held_out.predictions, training->labels);
    Matrix card = scorecard(&comparison);
    for (size_t row = 0; row < card.rows; row++)
        areas[row] = matrix_row(&card, row)[AUC]; // the first column of both cards
    matrix_free(&card);
    free(comparison.category);
    matrix_free(&held_out.predictions);
}

static void measure_shuffle(Training training, Validation validation, const Blocks *blocks,
                            size_t shuffle, double *areas)
{
    Random random = random_stream(training.tuning->seed, 1 + shuffle);
    uint32_t *donors = draw_donors(blocks, training.targets.rows, &random);
    Labels labels = donated_labels(training.labels, donors, training.targets.rows);
    training.labels = &labels;
    training.targets = targets_from_labels(&labels);
    validation.folds = assign_folds(&training, validation.folds.count, training.tuning->seed);
    measure_areas(&training, validation, areas);
    free(validation.folds.of);
    matrix_free(&training.targets);
    free(labels.start);
    free(labels.category);
    free(donors);
}

// The true labels count as one of the shuffles, which makes the p-value exact.
static void judge(double area, const Matrix *shuffled, size_t column, double *out)
{
    const double *areas = shuffled->values + column;
    uint32_t *order = sorted_order(areas, shuffled->rows, shuffled->columns);
    out[AUC] = area;
    out[CHANCE] = areas[order[(shuffled->rows * 95 + 99) / 100 - 1] * shuffled->columns];
    out[SHUFFLES] = (double)shuffled->rows;
    for (size_t row = 0; row < shuffled->rows; row++)
        out[AS_WELL] += !(matrix_row(shuffled, row)[column] < area);
    out[P_VALUE] = (out[AS_WELL] + 1) / (out[SHUFFLES] + 1);
    free(order);
}

Matrix permutation_test(const Training *training, const Validation *validation, size_t shuffles)
{
    Matrix card = blank_card(training->targets.column_names, "auc|chance|shuffles|as_well|p_value");
    double *areas = allocate(card.rows, sizeof *areas);
    measure_areas(training, *validation, areas);

    Blocks blocks = blocks_of(training);
    Matrix shuffled = matrix_new(shuffles, card.rows);
#pragma omp parallel for schedule(dynamic)
    for (size_t shuffle = 0; shuffle < shuffles; shuffle++) {
#pragma omp critical
        progress("shuffling", shuffle, shuffles);
        measure_shuffle(*training, *validation, &blocks, shuffle, matrix_row(&shuffled, shuffle));
    }
    progress_clear();

    for (size_t row = 0; row < card.rows; row++)
        judge(areas[row], &shuffled, row, matrix_row(&card, row));
    return card;
}
