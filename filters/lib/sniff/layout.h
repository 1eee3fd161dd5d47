// What a reader expects of a kind of table.
#pragma once

#include "base/names.h"
#include "sniff/head.h"
#include "sniff/reading.h"

// Something that a reader needs a column for.
typedef struct {
    const char *name;  // as in --columns
    const char *usual; // header names, best first: lower case, letters and digits only
    enum { ROLE_REQUIRED, ROLE_OPTIONAL, ROLE_ONLY_BY_NAME } need;
    bool numeric;
    bool is_id; // in a column of whole numbers, 12.0 is then 12
} Role;

// With no roles, it is any table that has a header.
typedef struct Layout Layout;
struct Layout {
    const char *kind;      // for messages: "events", "labels"
    Role roles[MAX_ROLES]; // in the order of their columns where there is no header
    const char *columns;   // the user's ROLE=COLUMN,... or NULL
    const char *option;    // the option that gives `columns`, for messages
    // Optional. A first row that holds one of these is data, and the first role goes to the column
    // that holds them.
    const Names *known_items;
    // Optional. Gives the `columns` of a well-known file without a header, if this is its head.
    const char *(*headerless_columns)(Text head);
    // Optional. Looks further once the roles have their columns, and tells what it finds in
    // `found`.
    void (*inspect)(Schema *schema, Head *head, Reading how, const Layout *layout);
    void *found;
    bool may_lack_last_cells; // those after the last column that a required role has
    bool is_side_table;       // it goes with a main input, as labels do
    bool may_lack_columns;    // roles after the first may find none; see table_fail_unassigned()
    // Mostly a filter wrote it. So it should end with a line end, and under a header of Kindred's
    // its ids are meant as they are spelt.
    bool comes_from_filter;
    bool keeps_repeated_header, last_cell_takes_rest, may_be_empty; // RowRules
};

static inline size_t role_count(const Layout *layout)
{
    size_t count = 0;
    while (count < MAX_ROLES && layout->roles[count].name)
        count++;
    return count;
}
