// Choosing names by patterns, or by their exact spelling.
#pragma once

#include "base/pattern.h"
#include "tables/sheet.h"

typedef struct {
    const char *const *typed;
    size_t count;
    Pattern **patterns; // NULL for exact names
    Names *keys;        // of exact names
} Selection;

Selection selection_new(const char *const *typed, size_t count, bool exact);

// A new array of the ids of the chosen names, first those of the first pattern, ending with
// NO_NAME. A pattern that chooses none is an error that suggests near names.
uint32_t *select_names(const Selection *selection, const Names *names, const char *kind);

// A table, with a flag for each row: whether its id, or either of a pair, was chosen, or with
// `invert` was not. Rows that cannot be chosen are not kept in memory. An empty selection chooses
// every row.
Sheet read_selected(const char *path, Reading how, const Layout *layout, const char *id_column,
                    const Selection *selection, bool invert, bool **chosen);
