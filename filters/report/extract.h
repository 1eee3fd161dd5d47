// Some rows of a table as JSON, column by column: a RawTable of web/data.js.
#pragma once

#include "base/names.h"
#include "report/view.h"

// The text cells of all tables, each once. Cells are numbers into it, and the items come first.
typedef struct {
    Names *texts;
    const Names *items;
    bool are_all; // whether the page holds every item
} Dictionary;

// Adds `null` if the line's table has no rows.
void add_extract(Buffer *json, const Line *line, const Dictionary *dictionary);
// With no more than 15 decimals; null for NAN.
void add_json_number(Buffer *json, double value, int decimals);
void add_json_names(Buffer *json, const Names *names);
