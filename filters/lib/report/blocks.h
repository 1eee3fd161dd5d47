// One line of an outline as HTML.
#pragma once

#include "report/view.h"

// Inside @each, the row whose cells stand in for {COLUMN}.
typedef struct {
    const View *view; // NULL outside
    size_t position;
} Binding;

// The items that the search box knows, or NULL.
typedef const Names *Searchable;

// Adds nothing if the line's file is missing or has no rows. Not for titles, sections or loops.
void add_block(Buffer *html, const Line *line, Binding binding, Searchable searchable);
