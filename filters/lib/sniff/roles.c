#include "sniff/roles.h"

#include "base/messages.h"
#include "base/unicode.h"
#include "sniff/usual_names.h"
#include "tsv/numbers.h"

#include <stdlib.h>

bool is_taken(const Assignment *assignment, size_t column)
{
    for (const RoleColumns *field = assignment->of; field < assignment->of + MAX_ROLES; field++)
        if (field->count == 1 && field->columns[0] == column)
            return true;
    return false;
}

// The free column with the best usual name from *rank on, which is moved past it.
static size_t next_named(const char *usual, const Cells *header, const Assignment *assignment,
                         size_t *rank)
{
    size_t best = NO_COLUMN, best_rank = UNUSUAL;
    for (size_t column = 0; column < header->count; column++) {
        size_t own = usual_rank(usual, header->cells[column]);
        if (own >= *rank && own < best_rank && !is_taken(assignment, column)) {
            best = column;
            best_rank = own;
        }
    }
    *rank = best_rank + 1;
    return best;
}

size_t best_named(const char *usual, const Cells *header, const Assignment *assignment)
{
    return next_named(usual, header, assignment, &(size_t){0});
}

// Steps back where a later role needs an earlier one's first choice.
static bool assign_from(size_t role, const Layout *layout, const Cells *header,
                        Assignment *assignment)
{
    if (role == role_count(layout))
        return true;
    if (is_settled(assignment, role) || layout->roles[role].need != ROLE_REQUIRED)
        return assign_from(role + 1, layout, header, assignment);
    for (size_t rank = 0;;) {
        size_t column = next_named(layout->roles[role].usual, header, assignment, &rank);
        if (column == NO_COLUMN)
            return false;
        assignment->of[role] = one_column(column);
        if (assign_from(role + 1, layout, header, assignment))
            return true;
        assignment->of[role].count = 0;
    }
}

bool assign_by_name(const Layout *layout, const Cells *header, Assignment *assignment)
{
    return assign_from(0, layout, header, assignment);
}

void assign_rest_by_name(const Layout *layout, const Cells *header, Assignment *assignment)
{
    for (size_t role = 0; role < role_count(layout); role++) {
        size_t column = best_named(layout->roles[role].usual, header, assignment);
        if (!is_settled(assignment, role) && column != NO_COLUMN)
            assignment->of[role] = one_column(column);
    }
}

static size_t typed_column(const Cells *header, Text typed, size_t width)
{
    uint64_t number = 0;
    if (parse_count(typed, &number) && number >= 1 && number <= width)
        return number - 1;
    size_t found = NO_COLUMN;
    char *wanted = folded_name(untyped_name(typed));
    for (size_t column = 0; column < header->count; column++) {
        Text cell = header->cells[column];
        char *name = folded_name(untyped_name(cell));
        if (strcmp(name, wanted) == 0 && (found == NO_COLUMN || text_equal(cell, typed)))
            found = column;
        free(name);
    }
    free(wanted);
    return found;
}

static size_t typed_role(const Layout *layout, Text typed)
{
    Buffer roles = {0};
    for (size_t role = 0; role < role_count(layout); role++)
        if (text_is(typed, layout->roles[role].name))
            return role;
    for (size_t role = 0; role < role_count(layout); role++) {
        buffer_add(&roles, text_of(role ? ", " : ""));
        buffer_add(&roles, text_of(layout->roles[role].name));
    }
    fail_usage("%s takes ROLE=COLUMN,... with the roles %s, not '%.*s'", layout->option,
               buffer_text(&roles).bytes, SHOWN(typed));
}

Text assign_as_typed(const Layout *layout, const Cells *header, size_t width,
                     Assignment *assignment)
{
    Text choices = layout->columns ? text_of(layout->columns) : (Text){0}, choice, name, part;
    while (text_split(&choices, ',', &choice)) {
        text_split(&choice, '=', &name);
        size_t role = typed_role(layout, text_trim(name));
        RoleColumns *field = &assignment->of[role];
        if (choice.length == 0 || field->is_chosen || !is_utf8(choice))
            fail_usage("%s needs one column for '%.*s'", layout->option, SHOWN(name));
        size_t whole = typed_column(header, text_trim(choice), width); // a name may hold a +
        *field = (RoleColumns){whole != NO_COLUMN, {whole}, .is_chosen = true};
        if (whole != NO_COLUMN ||
            (layout->roles[role].need != ROLE_REQUIRED && text_is(text_trim(choice), "none")))
            continue;
        while (text_split(&choice, '+', &part)) {
            if (field->count == MAX_JOINED)
                fail_usage("%s joins at most %d columns", layout->option, MAX_JOINED);
            field->columns[field->count] = typed_column(header, text_trim(part), width);
            if (field->columns[field->count++] == NO_COLUMN)
                return part;
        }
    }
    return (Text){0};
}

bool names_are_known(const Layout *layout, const Cells *row)
{
    Assignment assignment = {0};
    if (role_count(layout) == 0 || assign_as_typed(layout, row, row->count, &assignment).bytes)
        return false;
    if (assign_as_typed(layout, &(Cells){0}, row->count, &(Assignment){0}).bytes)
        return true; // the user gave a name, and this row has it
    for (size_t role = 0; role < role_count(layout); role++) {
        const RoleColumns *field = &assignment.of[role];
        if (field->count &&
            !is_usual_name(layout->roles[role].usual, row->cells[field->columns[0]]))
            return assign_by_name(layout, row, &(Assignment){0});
    }
    return assign_by_name(layout, row, &assignment);
}
