// Where a table holds the ids of items, or of categories, so that titles can take their place.
#pragma once

#include "tables/sheet.h"

typedef struct {
    const Sheet *sheet;
    Names *ids;
    Names *cells;       // the ids again, unless they are categories: then a cell may be A|B
    uint32_t **cell_of; // for each column of ids, each row's cell; NULL for other columns
    size_t end;         // the column after the last of ids
    bool in_header;     // as the categories of a matrix are
} IdPlaces;

// By the names that filters give such columns, unless the user typed one.
IdPlaces find_ids(const Sheet *sheet, bool of_categories, const char *typed_column);

// The whole table, with titles[id] for each id.
void write_titled(Writer *out, const IdPlaces *places, const Text *titles);
