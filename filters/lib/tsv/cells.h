// The values of cells. A cell that holds something else is an error at its line.
#pragma once

#include "base/names.h"
#include "tsv/numbers.h"
#include "tsv/reader.h"

double cell_number(const Rows *rows, size_t row, size_t column);
// NAN for NA or an empty cell.
double cell_number_or_na(const Rows *rows, size_t row, size_t column);

uint64_t cell_count_in_full(const Rows *rows, size_t row, size_t column);

// A whole number that is not negative.
static inline uint64_t cell_count(const Rows *rows, size_t row, size_t column)
{
    uint64_t count = 0;
    return short_count(cell_untrimmed(rows, row, column), &count)
               ? count
               : cell_count_in_full(rows, row, column);
}

// Reads the rows up to `count`, or else chosen[0] to chosen[count - 1], if all hold one to eight
// digits. With `as_ids`, none may start with a needless 0.
bool column_digits(const Rows *rows, size_t column, const uint32_t *chosen, size_t count,
                   bool as_ids, uint32_t *values);

// Lists where, among rows chosen in that way, each run of equal cells starts. Returns how many do.
size_t find_runs(const Rows *rows, size_t column, const uint32_t *chosen, size_t count,
                 uint32_t *starts);

// Empty, or NA, null and the like.
static inline bool cell_is_missing(const Rows *rows, size_t row, size_t column)
{
    return is_missing(cell_text(rows, row, column));
}

// A new string: the cell, which may be empty, in the normal form of names.
char *cell_string(const Rows *rows, size_t row, size_t column);
// Adds the cell, in normal form, to the names and returns its id. It may not be empty.
uint32_t cell_name(const Rows *rows, size_t row, size_t column, Names *names);
// The same for many rows, chosen as for column_digits(), several times as fast.
void chosen_names(const Rows *rows, size_t column, const uint32_t *chosen, size_t count,
                  Names *names, uint32_t *ids);
// The same where a cell may be blank, which gives NO_NAME. Returns how many are.
size_t chosen_ids(const Rows *rows, size_t column, const uint32_t *chosen, size_t count,
                  Names *names, uint32_t *ids);
// The same without adding any, so NO_NAME is also for a spelling that has not been seen yet.
void known_ids(const Rows *rows, size_t column, const uint32_t *chosen, size_t count,
               const Names *names, uint32_t *ids);
// Adds a part of the cell in that way.
uint32_t cell_part_name(const Rows *rows, size_t row, size_t column, Text part, Names *names);

static inline void column_names(const Rows *rows, size_t column, Names *names, uint32_t *ids)
{
    chosen_names(rows, column, NULL, rows->count, names, ids);
}
