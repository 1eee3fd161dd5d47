// Which items may stand in a finding, by tables that other filters wrote.
#pragma once

#include "data/labels.h"
#include "sniff/reading.h"

// The fewest lists on which an item stands in a core, is a bridge, or has a label doubted.
enum { ENOUGH_LISTS = 5 };

// From any table with the columns `item` and `lists`, a new array numbered as the items are. It has
// 0 for an item that is not in the table, and NAN for NA, or if the path is NULL.
double *read_item_lists(const char *path, const Names *items);

// A new array that marks the items in enough lists to stand in a core. The bar drops, with a note,
// where it leaves neither `wanted` items nor a quarter of all.
bool *may_be_core(const char *path, const Names *items, size_t wanted);

// From a table with the columns `category` and `predicted`, a new array that marks those with yes.
bool *read_predicted(const char *path, const Names *categories);

// The labels of a matrix's rows, with its columns as their categories. Others are dropped.
Labels read_column_labels(const char *path, Reading how, const Matrix *matrix);
// Makes NA of each cell whose item lacks the category.
void keep_labelled_cells(Matrix *matrix, const Labels *labels);
