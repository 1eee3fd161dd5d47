// Pairs as tables: `item1 item2`, then `d0 d1 ...`, `count` or `weight`.
#pragma once

#include "base/limits.h"
#include "base/sorter.h"
#include "data/pairs.h"
#include "tables/table.h"

// Where the columns of an open table of pairs are.
typedef struct {
    PairShape shape;
    bool is_named; // else a single value is taken for a count, but may be a weight
    size_t first, second, value[MAX_GAPS + 1];
} PairColumns;

// Opens one of several tables, which must all have the shape of the first. *columns starts as {0}.
Table *open_pairs(const char *path, Reading how, PairColumns *columns);

// The items of some rows, which may be equal. Starts as {0}; free `second` when done.
typedef struct {
    uint32_t *second;            // of each row
    uint32_t *first, *run_start; // of each run of rows with one first item
    size_t runs, capacity;
} PairItems;

void find_pair_items(PairItems *found, const Rows *rows, const PairColumns *columns, Names *items);
double cell_weight(const Rows *rows, size_t row, size_t column);
// Reports the rows that paired an item with itself. That no other row was read is an error.
void finish_pairs(const char *path, size_t pairs, size_t self_pairs);

// Pairs in byte order, among which one may stand more than once.
typedef struct {
    Names *items;
    PairShape shape;
    Sorter *records;
} SortedPairs;

SortedPairs read_pairs(const char *const *paths, size_t count, Reading how, size_t memory);
