// Opens a table as people save them (docs/tables.md): sniff/ sees its head, and tsv/ reads it.
#pragma once

#include "sniff/layout.h"
#include "sniff/reading.h"
#include "tsv/reader.h"

// A NULL layout is one without roles. Input without a row of data is an error.
Table *table_open(const char *path, Reading how, const Layout *layout);

// Whether its header is one that Kindred writes, between tabs.
bool table_is_own(const Table *table);
// What the first rows have in this column: none, one or both of HOLDS_WORDS and HOLDS_NUMBERS.
unsigned table_contents(const Table *table, size_t column);
// The first column of exactly this name, or NO_COLUMN.
size_t table_find_column(const Table *table, const char *name);
// Whether the column goes by one of these names, in the way of Role.usual.
bool table_column_is_called(const Table *table, size_t column, const char *usual);
// Whether it was the user who gave the role a column.
bool table_column_is_chosen(const Table *table, size_t role);
// Fails as table_open() would have without Layout.may_lack_columns.
_Noreturn void table_fail_unassigned(const Table *table);
