// The values of cells. A cell that holds something else is an error at its line.
#pragma once

#include "tables/table.h"

double cell_number(const Rows *rows, size_t row, size_t column);
// NAN for NA or an empty cell.
double cell_number_or_na(const Rows *rows, size_t row, size_t column);
// A whole number that is not negative.
uint64_t cell_count(const Rows *rows, size_t row, size_t column);

// A new string: the cell, which may be empty, in the normal form of names.
char *cell_string(const Rows *rows, size_t row, size_t column);
// Adds the cell, in normal form, to the names and returns its id. It may not be empty.
uint32_t cell_name(const Rows *rows, size_t row, size_t column, Names *names);
// The same for every row, several times as fast.
void column_names(const Rows *rows, size_t column, Names *names, uint32_t *ids);
