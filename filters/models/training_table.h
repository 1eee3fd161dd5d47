// The tables beside the features that say what to learn, and from which rows.
#pragma once

#include "models/folds.h"
#include "models/training.h"
#include "sniff/reading.h"

// Fails on a negative cell.
void require_counts(const Matrix *matrix, const char *path);

// A matrix whose columns are all named AXIS=NUMBER counts observations along that axis. Returns a
// new array of the numbers, and makes *axis a set of that one name; for any other matrix, NULL.
double *counted_places(const Matrix *matrix, const char *path, const Names **axis);

// A matrix of targets, in the order of these items.
Matrix read_targets(const char *path, Reading how, const Names *items);

// `item group`: a new array of each item's group. The path may be NULL. Of the items that are
// not listed, the clips of one recording are a group, and any other is a group of its own.
uint32_t *read_row_groups(const char *path, Reading how, const Names *items);

// `item fold`. Every row that has a target must be listed, and no group may be split.
Folds read_folds(const char *path, Reading how, const Training *training);
void print_folds(const Folds *folds, const Matrix *matrix);

// The second matrix of predictions, and whether a file that starts so is one.
void write_via_only(const char *path, Matrix predictions);
bool is_via_only(Text start);

// Gives a training its targets and their kind of model, or with NULL the kind that suits each. Says
// which rows of the inputs, read from `path`, cannot be used.
void set_targets(Training *training, Matrix targets, const ModelKind *kind, const char *path);
