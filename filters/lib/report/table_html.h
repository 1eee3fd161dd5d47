// A table as part of a page.
#pragma once

#include "report/view.h"

// Cells that name one of the `searchable` items, which may be NULL, link to the search box.
// Returns a new string for the caption, which says what is left out; it may be empty.
char *add_table(Buffer *html, const View *view, const Line *line, const Names *searchable);
