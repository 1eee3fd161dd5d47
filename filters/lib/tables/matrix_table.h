// Matrices as tables: an id column, then numeric columns.
#pragma once

#include "data/matrix.h"
#include "tables/table.h"
#include "tsv/writer.h"

// Rows stay in file order. An id or column name that repeats is an error.
Matrix read_matrix(const char *path, Reading how);
// The same in two steps, for a program that looks at the header first. The second closes the table.
Table *open_matrix(const char *path, Reading how);
Matrix matrix_of_table(Table *table);
// Fails, naming the first NA, for methods that need every value.
void require_no_na(const Matrix *matrix, const char *path);

enum { ALL_DECIMALS = -1 };
void write_matrix(Writer *writer, const Matrix *matrix, int decimals);
// To standard output, with all decimals.
void print_matrix(const Matrix *matrix);
