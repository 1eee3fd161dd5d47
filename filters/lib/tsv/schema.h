// All that the reader is told about a table before it reads a row. sniff/ works it out.
#pragma once

#include "tsv/dialect.h"

#include <stdint.h>

#define NO_COLUMN SIZE_MAX

#define NO_ROWS "the input is empty; expected a table of %s"

enum { MAX_ROLES = 8, MAX_JOINED = 8 };
enum { HOLDS_WORDS = 1, HOLDS_NUMBERS = 2 };

typedef struct {
    char *name;       // in normal form; NULL without a header
    char *spelling;   // as it stands in the file, to know a repeated header by
    uint8_t contents; // what the first rows have here: none, one or both of the HOLDS_ bits
    bool has_decimal_commas;
    bool has_whole_ids; // 12.0 is the id 12
} TableColumn;

// The columns that fill a role: none, one, or several that are read as one, as in date+program.
typedef struct {
    size_t count, columns[MAX_JOINED];
    bool is_chosen; // by the user, who may also have chosen none
} RoleColumns;

static inline RoleColumns one_column(size_t column)
{
    return (RoleColumns){1, {column}, false};
}

// What a kind of table allows that is otherwise an error or passed over.
typedef struct {
    bool keeps_repeated_header; // as a row
    bool last_cell_takes_rest;  // unquoted separators in the last column are text
    bool may_be_empty;          // a header alone is no error
    bool expects_line_end;      // without one after the last row, the table may have been cut
    size_t fewest_cells;        // in a row; those that it lacks are empty
} RowRules;

typedef struct {
    const char *kind; // for messages: "events", "labels"
    Dialect dialect;
    RowRules rules;
    size_t bytes_before, lines_before; // the first row of data
    size_t remarks_before;
    bool is_own;          // its header is one that Kindred writes
    char *header_line;    // NULL without a header
    TableColumn *columns; // of the dialect's width, and then one for each role
    RoleColumns fields[MAX_ROLES];
    char *unassigned; // why some role has no column, where that was allowed
} Schema;

// In normal form, ending with a NUL; empty if there is no header.
static inline Text column_name(const Schema *schema, size_t column)
{
    const char *name = column < schema->dialect.width ? schema->columns[column].name : NULL;
    return text_of(name ? name : "");
}

// Where a row has the role's cell. Joined cells follow the table's own.
static inline size_t field_column(const Schema *schema, size_t role)
{
    const RoleColumns *field = &schema->fields[role];
    if (field->count < 2)
        return field->count ? field->columns[0] : NO_COLUMN;
    size_t column = schema->dialect.width;
    for (size_t earlier = 0; earlier < role; earlier++)
        column += schema->fields[earlier].count > 1;
    return column;
}
