// The one reader, for tables as people save them (docs/tables.md).
#pragma once

#include "sniff/reading.h"
#include "tsv/reader.h"

// Something that a reader needs a column for.
typedef struct {
    const char *name;  // as in --columns
    const char *usual; // header names, best first: lower case, letters and digits only
    enum { ROLE_REQUIRED, ROLE_OPTIONAL, ROLE_ONLY_BY_NAME } need;
    bool numeric;
} Role;

enum { MAX_ROLES = 8 };

// What a kind of table holds. With no roles, it is any table that has a header.
typedef struct {
    const char *kind;           // for messages: "events", "labels"
    Role roles[MAX_ROLES];      // in the order of their columns where there is no header
    const char *columns;        // the user's ROLE=COLUMN,... or NULL
    const char *option;         // the option that gives `columns`, for messages
    const Names *known_items;   // optional: a first row that holds one of these is data
    bool is_side_table;         // it goes with a main input, as labels do
    bool keeps_repeated_header; // as a row
    bool may_be_empty;          // a header alone is no error
    bool last_cell_takes_rest;  // unquoted commas in the last column are text
} Layout;

// A NULL layout is one without roles. Input without a row of data is an error.
Table *table_open(const char *path, Reading how, const Layout *layout);
// Whether the column goes by one of these names, in the way of Role.usual.
bool table_column_is_called(const Table *table, size_t column, const char *usual);
