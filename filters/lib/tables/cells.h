// The values of cells. A cell that holds something else is an error at its line.
#pragma once

#include "tables/table.h"

double cell_number(const Rows *rows, size_t row, size_t column);
// NAN for NA or an empty cell.
double cell_number_or_na(const Rows *rows, size_t row, size_t column);

// Reads a cell of one to eight digits without a branch on their number.
static inline bool short_count(Text padded, uint64_t *count)
{
    const uint64_t each = 0x0101010101010101U;
    uint64_t word = 0;
    memcpy(&word, padded.bytes, sizeof word);
    word = (word ^ '0' * each) << (8 * (8 - padded.length) & 63);
    bool is_digits = padded.length - 1 < 8 && !((word | (word + 6 * each)) & 0xf0 * each);
    word = (word * (10 << 8 | 1) >> 8) & 0x00ff00ff00ff00ffU;
    word = (word * (100 << 16 | 1) >> 16) & 0x0000ffff0000ffffU;
    *count = word * (UINT64_C(10000) << 32 | 1) >> 32;
    return is_digits;
}

uint64_t cell_count_in_full(const Rows *rows, size_t row, size_t column);

// A whole number that is not negative.
static inline uint64_t cell_count(const Rows *rows, size_t row, size_t column)
{
    uint64_t count = 0;
    bool is_short = short_count(cell_untrimmed(rows, row, column), &count);
    return is_short ? count : cell_count_in_full(rows, row, column);
}

// Whether a cell has the very bytes of the one above it.
static inline bool cell_repeats(const Rows *rows, size_t row, size_t column)
{
    return row > 0 &&
           padded_equal(cell_untrimmed(rows, row, column), cell_untrimmed(rows, row - 1, column));
}

// A new string: the cell, which may be empty, in the normal form of names.
char *cell_string(const Rows *rows, size_t row, size_t column);
// Adds the cell, in normal form, to the names and returns its id. It may not be empty.
uint32_t cell_name(const Rows *rows, size_t row, size_t column, Names *names);
// The same for every row, several times as fast.
void column_names(const Rows *rows, size_t column, Names *names, uint32_t *ids);
// The same for the rows chosen[0] to chosen[count - 1].
void chosen_names(const Rows *rows, size_t column, const uint32_t *chosen, size_t count,
                  Names *names, uint32_t *ids);
