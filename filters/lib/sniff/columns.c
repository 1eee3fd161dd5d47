#include "sniff/columns.h"

#include "base/memory.h"
#include "base/messages.h"
#include "base/unicode.h"
#include "sniff/doubts.h"
#include "sniff/roles.h"
#include "sniff/usual_names.h"
#include "tsv/numbers.h"

#include <stdlib.h>

// What the choice rests on.
typedef struct {
    const Schema *schema;
    const Layout *layout;
    Head *head;
    Cells header; // may have no cells
} Evidence;

// Whether a column's name speaks against the role that its position would give it.
static bool names_contradict_position(const Layout *layout, const Cells *header)
{
    size_t count = MIN(role_count(layout), header->count);
    for (size_t column = 0; column < count; column++)
        for (size_t role = 0; role < count; role++)
            if (is_usual_name(layout->roles[role].usual, header->cells[column]) &&
                !is_usual_name(layout->roles[column].usual, header->cells[column]) &&
                !is_usual_name(layout->roles[role].usual, header->cells[role]))
                return true;
    return false;
}

// Without the columns at the end that have no name and no contents.
static size_t used_width(const Evidence *seen)
{
    size_t width = seen->schema->dialect.width;
    while (width > 2 && !seen->schema->columns[width - 1].contents &&
           (!seen->header.count || seen->header.cells[width - 1].length == 0))
        width--;
    return width;
}

static bool starts_with_number(const Evidence *seen, size_t column)
{
    for (size_t row = 0; head_row(seen->head, row); row++)
        if (!is_undefined(head_cell(seen->head, row, column)))
            return is_number(head_cell(seen->head, row, column));
    return true;
}

static bool assign_by_position(const Evidence *seen, Assignment *assignment)
{
    const Layout *layout = seen->layout;
    const Role *roles = layout->roles;
    size_t width = used_width(seen), next = 0;
    for (size_t role = 0; role < role_count(layout); role++) {
        if (roles[role].need != ROLE_REQUIRED || is_settled(assignment, role))
            continue;
        if (role >= width || is_taken(assignment, role))
            return false;
        assignment->of[role] = one_column(role);
    }
    assign_rest_by_name(layout, &seen->header, assignment);
    for (; next < MIN(role_count(layout), width) && roles[next].need != ROLE_ONLY_BY_NAME; next++) {
        if (layout->columns || is_taken(assignment, next))
            continue;
        if (is_settled(assignment, next) ||
            (roles[next].numeric && !starts_with_number(seen, next)))
            return false;
        assignment->of[next] = one_column(next);
    }
    // Headerless ratings and counts may be followed by more columns.
    bool may_go_on = !seen->header.count && (layout->columns || roles[next - 1].numeric);
    while (next < width && is_taken(assignment, next))
        next++;
    return (next >= width || may_go_on) &&
           (layout->columns || !names_contradict_position(layout, &seen->header));
}

// Two columns of one name would leave the choice between them to chance.
static void refuse_twins(const Evidence *seen, const Assignment *assignment)
{
    const TableColumn *columns = seen->schema->columns;
    for (const RoleColumns *field = assignment->of; field < assignment->of + MAX_ROLES; field++)
        for (size_t other = 0; field->count && other < seen->header.count; other++)
            if (other != field->columns[0] &&
                strcmp(columns[other].name, columns[field->columns[0]].name) == 0)
                fail_at(seen->head->file, seen->head->first_line,
                        "two columns are called '%s'; choose one by number with %s",
                        columns[other].name, seen->layout->option ? seen->layout->option : "cut");
}

// Settles the roles that are left. If it cannot, it changes nothing and returns why.
static char *assign_rest(const Evidence *seen, Assignment *assignment)
{
    const Layout *layout = seen->layout;
    Assignment trial = *assignment;
    if (assign_by_name(layout, &seen->header, &trial)) {
        assign_rest_by_name(layout, &seen->header, &trial);
        if (!layout->columns)
            refuse_twins(seen, &trial);
    } else {
        char *other_kind = layout->columns ? NULL : other_kind_message(layout, seen->head);
        if (other_kind)
            return other_kind;
        if (!assign_by_position(seen, &trial))
            return unassigned_message(layout, seen->head);
    }
    *assignment = trial;
    return NULL;
}

// Small numbers match ids by chance, so a column of them counts only if it may hold ids.
static size_t count_known_items(const Evidence *seen, size_t column)
{
    Text name = column < seen->header.count ? seen->header.cells[column] : text_of("");
    if (seen->schema->columns[column].contents == HOLDS_NUMBERS && !is_id_name(name) &&
        !is_usual_name(seen->layout->roles[0].usual, name) &&
        (column > 0 || (seen->header.count && name.length == 0)))
        return 0;
    const Names *items = seen->layout->known_items;
    Names *found = names_new();
    for (size_t row = 0; head_row(seen->head, row); row++) {
        char *cell = normal_name(without_zero_decimals(head_cell(seen->head, row, column)));
        if (names_find(items, text_of(cell)) != NO_NAME)
            names_add(found, text_of(cell));
        free(cell);
    }
    size_t count = names_count(found);
    names_free(found);
    return count;
}

// The column with most of the known items, if that is not the one that `usual` gives the first
// role. It must hold twice as many as that one, and have no other role.
static size_t column_of_known_items(const Evidence *seen, const Assignment *usual)
{
    size_t best = NO_COLUMN, most = 0;
    for (size_t column = 0; column < seen->schema->dialect.width; column++) {
        size_t count = is_taken(usual, column) ? 0 : count_known_items(seen, column);
        if (count > most) {
            most = count;
            best = column;
        }
    }
    bool beats_usual = most > 0 && (usual->of[0].count == 0 ||
                                    most >= 2 * count_known_items(seen, usual->of[0].columns[0]));
    return beats_usual ? best : NO_COLUMN;
}

// Has the first role follow the known items, where the other roles can then be settled too.
static void follow_known_items(const Evidence *seen, Assignment *assignment, char **doubt)
{
    size_t column = column_of_known_items(seen, assignment);
    if (column == NO_COLUMN)
        return;
    assignment->of[0] = one_column(column);
    char *new_doubt = *doubt ? assign_rest(seen, assignment) : NULL;
    free(*doubt);
    *doubt = new_doubt;
    if (!*doubt && seen->header.count)
        note_at(seen->head->file, 0, "the items are found in column '%.*s'",
                SHOWN(seen->header.cells[column]));
}

void find_columns(Schema *schema, Head *head, const Layout *layout)
{
    Evidence seen = {schema, layout, head, head->header};
    size_t width = schema->dialect.width;
    Assignment assignment = {0};
    Text missing = assign_as_typed(layout, &seen.header, width, &assignment);
    if (missing.bytes)
        fail_at(head->file, head->first_line,
                "there is no column '%.*s'; give %s a name from the header, or "
                "a number from 1 to %zu",
                SHOWN(missing), layout->option, width);

    char *doubt = assign_rest(&seen, &assignment);
    if (layout->known_items && !assignment.of[0].is_chosen)
        follow_known_items(&seen, &assignment, &doubt);
    if (doubt && !layout->may_lack_columns)
        fail_at(head->file, head->first_line, "%s", doubt);
    if (doubt && !is_settled(&assignment, 0)) {
        size_t named = best_named(layout->roles[0].usual, &seen.header, &assignment);
        assignment.of[0] = one_column(named == NO_COLUMN ? 0 : named);
        assign_rest_by_name(layout, &seen.header, &assignment);
    }

    schema->unassigned = doubt;
    memcpy(schema->fields, assignment.of, sizeof schema->fields);
}
