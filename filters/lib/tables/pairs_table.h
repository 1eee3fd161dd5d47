// Pairs as tables: `item1 item2`, then `d0 d1 ...`, `count` or `weight`.
#pragma once

#include "base/limits.h"
#include "base/sorter.h"
#include "data/pairs.h"
#include "tables/table.h"
#include "tsv/cells.h"

// Where the columns of an open table of pairs are.
typedef struct {
    PairShape shape;
    bool is_named; // else a single value is taken for a count, but may be a weight
    size_t first, second, value[MAX_GAPS + 1]; // the value is NO_COLUMN if each row counts once
} PairColumns;

static inline uint64_t pair_count(const Rows *rows, size_t row, const PairColumns *columns,
                                  size_t gap)
{
    return columns->value[gap] == NO_COLUMN ? 1 : cell_count(rows, row, columns->value[gap]);
}

// Opens one of several tables, which must all have the shape of the first. *columns starts as {0}.
Table *open_pairs(const char *path, Reading how, PairColumns *columns);

// The items of some rows, which may be equal. Starts as {0}; free `second` when done.
typedef struct {
    uint32_t *second;            // of each row
    uint32_t *first, *run_start; // of each run of rows with one first item
    size_t runs, capacity;
    size_t blank_rows; // which lack an item, and are given the other twice
} PairItems;

void find_pair_items(PairItems *found, const Rows *rows, const PairColumns *columns, Names *items);
double cell_weight(const Rows *rows, size_t row, size_t column);

// Rows that do not hold two different items.
typedef struct {
    size_t rows, blank;
} LeftOutPairs;

// Reports them. That no other row was read is an error.
void finish_pairs(const char *path, size_t pairs, LeftOutPairs left_out);

// Pairs in byte order, among which one may stand more than once.
typedef struct {
    Names *items;
    PairShape shape;
    Sorter *records;
} SortedPairs;

SortedPairs read_pairs(const char *const *paths, size_t count, Reading how, size_t memory);
