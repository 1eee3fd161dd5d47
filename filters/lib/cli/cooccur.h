// The three things that kin-cooccur writes, each with its account on stderr.
#pragma once

#include "counting/lists.h"
#include "tables/pairs_table.h"
#include "tables/writer.h"

typedef struct {
    PairShape shape;
    bool every, may_be_empty;
    size_t memory;
} Counting;

void write_cooccurrences(Writer *out, Lists *lists, Counting counting);
void write_item_counts(Writer *out, const Lists *lists, bool may_be_empty);
void write_merged_pairs(Writer *out, SortedPairs pairs);
