// Titles in place of ids.
#pragma once

#include "tables/sheet.h"

// Name i of `from` becomes name i of `to`; both are free of repeats.
typedef struct {
    const char *file;
    Names *from, *to;
} Titles;

// From ids to titles. A title that several ids share is followed by the id: `Emma (1996) [838]`.
// `how.columns` is the user's item=COLUMN,title=COLUMN, or NULL. A row that holds a known id is
// data.
Titles read_titles(const char *path, Reading how, const Names *known_ids);

// A new set, numbered as `ids` is, of their titles. An id that has none stays, and that is said.
// That none has one is an error, unless `may_miss`.
Names *titled_names(const Titles *titles, const Names *ids, bool may_miss);

// Where a table has the ids of items, or of categories.
typedef struct {
    const Sheet *sheet;
    bool *in_column;
    bool of_categories; // then a cell may be A|B, and the header of a matrix holds ids too
    Names *ids;         // all that stand there
} IdPlaces;

// By the names that filters give such columns, unless the user typed one.
IdPlaces find_ids(const Sheet *sheet, bool of_categories, const char *typed_column);

// `titled` is what titled_names() makes of the places' ids.
void write_titled(Writer *out, const IdPlaces *places, const Names *titled);
