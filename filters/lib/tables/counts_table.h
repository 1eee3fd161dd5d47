// The three things that kin-cooccur writes, each with its account on stderr.
#pragma once

#include "tables/counts_extras.h"
#include "tables/pairs_table.h"

typedef struct {
    PairShape shape;
    bool every, may_be_empty;
    size_t memory;
    ExtraPaths extras;
} Counting;

void print_cooccurrences(Lists *lists, Counting counting);
// With `most` 0, as many as are affordable.
void print_partners(Lists *lists, Counting counting, size_t most);

void print_item_counts(const Lists *lists, bool may_be_empty);
void print_merged_pairs(SortedPairs pairs);
