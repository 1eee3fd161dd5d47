// What kin-cooccur writes to standard output, each with its account on stderr.
#pragma once

#include "tables/counts_extras.h"
#include "tables/pairs_table.h"

#define AFFORDABLE SIZE_MAX

typedef struct {
    PairShape shape;
    bool every, may_be_empty, may_drop_baskets;
    size_t partners; // the most that an item keeps, AFFORDABLE, or 0 for all
    size_t memory;
    Extras extras;
} Counting;

void print_pairs(Lists *lists, Counting counting);
void print_item_counts(const Lists *lists, bool may_be_empty);
void print_merged_pairs(SortedPairs pairs, const char *item_counts);
