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

double cell_weight(const Rows *rows, size_t row, size_t column);

// The items of some rows. A row whose two are equal is to be left out.
typedef struct {
    uint32_t *second;            // of each row
    uint32_t *first, *run_start; // of each run of rows with one first item
    size_t runs, capacity;
    size_t left_out, blank; // rows, and those of them that lack an item
} PairItems;

typedef void PairRowsVisitor(void *context, const Rows *rows, const PairColumns *columns,
                             const PairItems *items);

// As table_scan(), for tables of one shape. Returns whether it left rows out; all is an error.
bool scan_pairs(const char *const *paths, size_t count, Reading how, Names *items,
                PairRowsVisitor *parse, PairRowsVisitor *keep, void *context);

// Pairs in byte order, among which one may stand more than once.
typedef struct {
    Names *items;
    PairShape shape;
    Sorter *records;
} SortedPairs;

SortedPairs read_pairs(const char *const *paths, size_t count, Reading how, size_t memory);
