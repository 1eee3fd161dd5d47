// Gives roles their columns from a row of names alone.
#pragma once

#include "sniff/layout.h"

// A role is settled once it has a column, or the user has chosen none.
typedef struct {
    RoleColumns of[MAX_ROLES];
} Assignment;

static inline bool is_settled(const Assignment *assignment, size_t role)
{
    return assignment->of[role].count > 0 || assignment->of[role].is_chosen;
}

bool is_taken(const Assignment *assignment, size_t column);
// The free column with the best of these names, or NO_COLUMN.
size_t best_named(const char *usual, const Cells *header, const Assignment *assignment);

// Follows the user's ROLE=COLUMN,... Returns a column that is not there, or else no text.
Text assign_as_typed(const Layout *layout, const Cells *header, size_t width,
                     Assignment *assignment);
// Gives every required role that is not settled a column of a usual name, or changes nothing.
bool assign_by_name(const Layout *layout, const Cells *header, Assignment *assignment);
// Gives each role that is not settled such a column, if one is left.
void assign_rest_by_name(const Layout *layout, const Cells *header, Assignment *assignment);

// Whether the names in this row, with the user's choices, fill every role that is needed.
bool names_are_known(const Layout *layout, const Cells *row);
