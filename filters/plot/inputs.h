// The tables that figures are drawn from.
#pragma once

#include "data/matrix.h"
#include "plot/choice.h"
#include "tables/table.h"

// A matrix that holds at least one number, and none too large for an axis.
Matrix read_drawable(const char *path, Reading how);
Range matrix_range(const Matrix *matrix);
// That the matrix has no such row or column is an error in this file.
double require_value(const Matrix *matrix, Text row_name, Text column_name, const char *path);

// The index of a column. An error says what writes such tables.
size_t require_column(const Table *table, const char *name, const char *writer);
// A number that an axis can hold.
double cell_drawable(const Rows *rows, size_t row, size_t column);

// A new array with the interval of each chosen cell, row by row; EMPTY_RANGE where --intervals
// gives none. The caption names them, and their place: "On each bar".
Range *read_intervals(Figure *figure, const Request *request, const Matrix *matrix,
                      const Choice *rows, const Choice *columns, const char *place);

// These add items until there are `most`: from kin-top's table, by rank; or the most popular.
void choose_core(Choice *choice, const char *path, Reading how, const Names *items, size_t most);
void choose_popular(Choice *choice, const char *path, Reading how, const Names *items, size_t most);
