#include "models/folds.h"

#include "base/memory.h"
#include "base/random.h"
#include "base/sort.h"

#include <stdlib.h>

// The rows of one group, as a chain.
typedef struct {
    uint32_t size, last_row;
} Group;

typedef struct {
    size_t folds;
    const uint32_t *strata;
    const uint32_t *earlier_row; // in the same group; UINT32_MAX for its first
    uint32_t *stratum_sizes, *fold_sizes;
    uint32_t *assigned; // strata by folds
} Assignment;

static size_t id_limit(const uint32_t *ids, size_t count)
{
    size_t limit = 1;
    for (size_t i = 0; i < count; i++)
        limit = MAX(limit, (size_t)ids[i] + 1);
    return limit;
}

// The fold that so far holds the least share of the group's strata; among equals, the smallest.
static uint32_t emptiest_fold(const Assignment *assignment, Group group)
{
    uint32_t best = 0;
    double least = 0;
    for (uint32_t fold = 0; fold < assignment->folds; fold++) {
        double share = 0;
        for (uint32_t row = group.last_row; row != UINT32_MAX; row = assignment->earlier_row[row]) {
            size_t stratum = assignment->strata[row];
            share += assignment->assigned[stratum * assignment->folds + fold] /
                     (double)assignment->stratum_sizes[stratum];
        }
        if (fold == 0 || share < least ||
            (share == least && assignment->fold_sizes[fold] < assignment->fold_sizes[best])) {
            best = fold;
            least = share;
        }
    }
    return best;
}

// Large groups go first, while there is room to even them out; otherwise stratum by stratum.
static void assign_groups(Assignment *assignment, const Group *groups, size_t count, uint64_t seed,
                          uint32_t *of)
{
    Random random = random_stream(seed, 0);
    uint32_t *shuffled = random_permutation(&random, count);
    uint64_t *turns = allocate(count, 2 * sizeof *turns);
    for (size_t i = 0; i < count; i++) {
        Group group = groups[shuffled[i]];
        turns[2 * i] = (uint64_t)~group.size << 32 | assignment->strata[group.last_row];
        turns[2 * i + 1] = shuffled[i];
    }
    sort_records(turns, count, 2, UINT64_MAX);

    for (size_t turn = 0; turn < count; turn++) {
        Group group = groups[turns[2 * turn + 1]];
        uint32_t fold = emptiest_fold(assignment, group);
        assignment->fold_sizes[fold] += group.size;
        for (uint32_t row = group.last_row; row != UINT32_MAX; row = assignment->earlier_row[row]) {
            of[row] = fold;
            assignment->assigned[assignment->strata[row] * assignment->folds + fold]++;
        }
    }
    free(turns);
    free(shuffled);
}

Folds make_folds(size_t rows, size_t wanted, const uint32_t *strata, const uint32_t *groups,
                 uint64_t seed)
{
    // To begin with, each group is a fold, numbered in the order of its first row.
    Folds folds = {.of = allocate(rows, sizeof *folds.of)};
    Group *members = allocate(rows, sizeof *members);
    uint32_t *earlier_row = allocate(rows, sizeof *earlier_row);
    uint32_t *ordinals = allocate(id_limit(groups, rows), sizeof *ordinals);
    for (uint32_t row = 0; row < rows; row++) {
        uint32_t *ordinal = &ordinals[groups[row]];
        if (!*ordinal)
            *ordinal = (uint32_t)++folds.count;
        folds.of[row] = *ordinal - 1;
        Group *group = &members[*ordinal - 1];
        earlier_row[row] = group->size ? group->last_row : UINT32_MAX;
        *group = (Group){group->size + 1, row};
    }

    if (wanted < folds.count) {
        size_t stratum_count = id_limit(strata, rows);
        Assignment assignment = {
            .folds = wanted,
            .strata = strata,
            .earlier_row = earlier_row,
            .stratum_sizes = allocate(stratum_count, sizeof(uint32_t)),
            .fold_sizes = allocate(wanted, sizeof(uint32_t)),
            .assigned = allocate(stratum_count * wanted, sizeof(uint32_t)),
        };
        for (size_t row = 0; row < rows; row++)
            assignment.stratum_sizes[strata[row]]++;
        assign_groups(&assignment, members, folds.count, seed, folds.of);
        folds.count = wanted;
        free(assignment.stratum_sizes);
        free(assignment.fold_sizes);
        free(assignment.assigned);
    }
    free(ordinals);
    free(earlier_row);
    free(members);
    return folds;
}
