// Which column fills which role: by the user's choice, else by name, else by position.
#include "base/memory.h"
#include "base/unicode.h"
#include "sniff/usual_names.h"
#include "tables/table_parts.h"
#include "tsv/numbers.h"

#include <ctype.h>
#include <stdlib.h>

// The columns of each role; more than one only if the user joins them, and NO_COLUMN only if the
// user wants none.
typedef struct {
    Join of[MAX_ROLES];
} Assignment;

enum { KEY_BYTES = 48 };
static const size_t UNUSUAL = SIZE_MAX;

// How far down the usual names this one comes. `Artist ID` and `artist_name` count as `artist`.
static size_t usual_rank(const char *usual, Text name)
{
    static const char *const endings[] = {"", "s", "id", "ids", "name", "names", "uri"};
    char key[KEY_BYTES];
    size_t length = 0;
    for (size_t i = 0; i < name.length && length < sizeof key; i++)
        if (isalnum((unsigned char)name.bytes[i]) || name.bytes[i] & 0x80)
            key[length++] = (char)tolower((unsigned char)name.bytes[i]);

    Text rest = text_of(usual ? usual : ""), word;
    for (size_t rank = 0; text_split(&rest, ' ', &word); rank += LENGTH(endings)) {
        if (word.length == 0 || word.length > length || memcmp(key, word.bytes, word.length) != 0)
            continue;
        for (size_t ending = 0; ending < LENGTH(endings); ending++)
            if (text_is(text_between(key + word.length, key + length), endings[ending]))
                return rank + ending;
    }
    return UNUSUAL;
}

bool is_usual_name(const char *usual, Text name)
{
    return usual_rank(usual, name) != UNUSUAL;
}

bool table_column_is_called(const Table *table, size_t column, const char *usual)
{
    return is_usual_name(usual, table_header(table, column));
}

static size_t role_count(const Layout *layout)
{
    size_t count = 0;
    while (count < MAX_ROLES && layout->roles[count].name)
        count++;
    return count;
}

static bool is_taken(const Assignment *assignment, size_t column)
{
    for (const Join *join = assignment->of; join < assignment->of + MAX_ROLES; join++)
        if (join->count == 1 && join->columns[0] == column)
            return true;
    return false;
}

// The free column with the best usual name from *rank on, which is moved past it.
static size_t best_named(const char *usual, const Cells *header, const Assignment *assignment,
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

// Gives the required roles from this one on a column each, stepping back where a later role needs
// an earlier one's first choice.
static bool assign_by_name(const Layout *layout, const Cells *header, Assignment *assignment,
                           size_t role)
{
    if (role == role_count(layout))
        return true;
    if (assignment->of[role].count || layout->roles[role].need != ROLE_REQUIRED)
        return assign_by_name(layout, header, assignment, role + 1);
    for (size_t rank = 0;;) {
        size_t column = best_named(layout->roles[role].usual, header, assignment, &rank);
        if (column == NO_COLUMN)
            return false;
        assignment->of[role] = (Join){1, {column}};
        if (assign_by_name(layout, header, assignment, role + 1))
            return true;
        assignment->of[role].count = 0;
    }
}

static void assign_rest_by_name(const Layout *layout, const Cells *header, Assignment *assignment)
{
    for (size_t role = 0, rank = 0; role < role_count(layout); role++, rank = 0) {
        size_t column = best_named(layout->roles[role].usual, header, assignment, &rank);
        if (!assignment->of[role].count && column != NO_COLUMN)
            assignment->of[role] = (Join){1, {column}};
    }
}

static size_t typed_column(const Cells *header, Text typed, size_t width)
{
    uint64_t number = 0;
    if (parse_count(typed, &number) && number >= 1 && number <= width)
        return number - 1;
    size_t found = NO_COLUMN;
    char *wanted = folded_name(typed);
    for (size_t column = 0; column < header->count; column++) {
        Text cell = header->cells[column];
        char *name = folded_name(cell);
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

// Follows the user's ROLE=COLUMN,... Returns a column that is not there, or else no text.
static Text assign_as_typed(const Layout *layout, const Cells *header, size_t width,
                            Assignment *assignment)
{
    Text choices = layout->columns ? text_of(layout->columns) : (Text){0}, choice, role, part;
    while (text_split(&choices, ',', &choice)) {
        text_split(&choice, '=', &role);
        size_t index = typed_role(layout, text_trim(role));
        Join *join = &assignment->of[index];
        if (choice.length == 0 || join->count || !is_utf8(choice))
            fail_usage("%s needs one column for '%.*s'", layout->option, SHOWN(role));
        size_t whole = typed_column(header, text_trim(choice), width); // a name may hold a +
        if (whole != NO_COLUMN ||
            (layout->roles[index].need != ROLE_REQUIRED && text_is(text_trim(choice), "none"))) {
            *join = (Join){1, {whole}};
            continue;
        }
        while (text_split(&choice, '+', &part)) {
            if (join->count == MAX_JOINED)
                fail_usage("%s joins at most %d columns", layout->option, MAX_JOINED);
            join->columns[join->count] = typed_column(header, text_trim(part), width);
            if (join->columns[join->count++] == NO_COLUMN)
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
        const Join *join = &assignment.of[role];
        if (join->count && join->columns[0] != NO_COLUMN &&
            !is_usual_name(layout->roles[role].usual, row->cells[join->columns[0]]))
            return assign_by_name(layout, row, &(Assignment){0}, 0);
    }
    return assign_by_name(layout, row, &assignment, 0);
}

static bool has_names(const Cells *header, const char *first, const char *second)
{
    Layout layout = {.roles = {{"first", .usual = first}, {"second", .usual = second}}};
    return assign_by_name(&layout, header, &(Assignment){0}, 0);
}

static bool looks_like_matrix(const Cells *header, const Cells *first)
{
    uint64_t whole = 0;
    for (size_t column = 1; column < first->count; column++)
        if (!is_number(first->cells[column]) && !text_is(first->cells[column], "NA"))
            return false;
    return header->count > 2 && first->count > 2 &&
           (!parse_count(first->cells[1], &whole) || text_is(header->cells[0], "item"));
}

static void refuse_other_kind(const Table *table, const Cells *first, size_t line)
{
    Cells header = {table->header_cells, .count = table->header ? table->dialect.width : 0};
    const char *kind = NULL, *advice = "check whether two files are swapped";
    if (has_names(&header, USUAL_FIRSTS, USUAL_SECONDS))
        kind = "pairs";
    else if (has_names(&header, USUAL_LISTS, USUAL_ITEMS))
        kind = "events";
    else if (has_names(&header, USUAL_LABELLED, USUAL_GENRES))
        kind = "labels";
    else if (looks_like_matrix(&header, first))
        kind = "a matrix";
    if (!kind || strcmp(kind, table->layout.kind) == 0)
        return;

    bool wants_pairs = strcmp(table->layout.kind, "pairs") == 0;
    if (wants_pairs && strcmp(kind, "labels") != 0)
        advice = "pairs come from kin-cooccur";
    else if (!table->layout.is_side_table && strcmp(kind, "pairs") == 0)
        advice = "kin-affinity and kin-cooccur --pairs read pairs";
    fail_at(table->file, line, "this looks like %s, where %s are expected; %s%s%s", kind,
            table->layout.kind, advice, table->layout.option ? ", or name the columns with " : "",
            table->layout.option ? table->layout.option : "");
}

// Whether a column's name speaks against the role that its position would give it.
static bool names_contradict_position(const Layout *layout, const Cells *header)
{
    size_t count = MIN(role_count(layout), header->count);
    for (size_t column = 0; column < count; column++)
        for (size_t role = 0; role < count; role++)
            if (usual_rank(layout->roles[role].usual, header->cells[column]) != UNUSUAL &&
                usual_rank(layout->roles[column].usual, header->cells[column]) == UNUSUAL &&
                usual_rank(layout->roles[role].usual, header->cells[role]) == UNUSUAL)
                return true;
    return false;
}

// Without the columns at the end that have no name and no contents.
static size_t used_width(const Table *table, const Cells *header)
{
    size_t width = table->dialect.width;
    while (width > 2 && !table_contents(table, width - 1) &&
           (!header->count || header->cells[width - 1].length == 0))
        width--;
    return width;
}

static bool assign_by_position(const Table *table, const Cells *header, const Cells *first,
                               Assignment *assignment)
{
    const Layout *layout = &table->layout;
    const Role *roles = layout->roles;
    size_t width = used_width(table, header), next = 0;
    for (size_t role = 0; role < role_count(layout); role++) {
        if (roles[role].need != ROLE_REQUIRED || assignment->of[role].count)
            continue;
        if (role >= width || is_taken(assignment, role))
            return false;
        assignment->of[role] = (Join){1, {role}};
    }
    assign_rest_by_name(layout, header, assignment);
    for (; next < MIN(role_count(layout), width) && roles[next].need != ROLE_ONLY_BY_NAME; next++) {
        if (layout->columns || is_taken(assignment, next))
            continue;
        bool is_word = next < first->count && !is_number(first->cells[next]) &&
                       !is_undefined(first->cells[next]);
        if (assignment->of[next].count || (roles[next].numeric && is_word))
            return false;
        assignment->of[next] = (Join){1, {next}};
    }
    // Headerless ratings and counts may be followed by more columns.
    bool may_go_on = !header->count && (layout->columns || roles[next - 1].numeric);
    while (next < width && is_taken(assignment, next))
        next++;
    return (next >= width || may_go_on) &&
           (layout->columns || !names_contradict_position(layout, header));
}

static _Noreturn void fail_unassigned(const Table *table, const Cells *row, size_t line)
{
    const Layout *layout = &table->layout;
    if (table->dialect.width == 1)
        fail_at(table->file, line,
                "there is only one column; separate columns with tabs, commas, "
                "semicolons or ::, or see kin-import");
    Buffer seen = {0}, example = {0};
    for (size_t column = 0; column < MIN(row->count, 12); column++)
        buffer_add(&seen, text_of(format_string("%s%zu '%.*s'", column ? ", " : "", column + 1,
                                                SHOWN(row->cells[column]))));
    for (size_t role = 0; role < role_count(layout); role++)
        if (layout->roles[role].need == ROLE_REQUIRED)
            buffer_add(&example, text_of(format_string("%s%s=COLUMN", example.length ? "," : "",
                                                       layout->roles[role].name)));
    fail_at(table->file, line, "cannot tell which columns hold the %s, among %s; %s%s %s",
            layout->kind, buffer_text(&seen).bytes,
            layout->option ? "give " : "name them in a header",
            layout->option ? layout->option : ":", buffer_text(&example).bytes);
}

// Two columns of one name would leave the choice between them to chance.
static void refuse_twins(const Table *table, const Assignment *assignment, size_t line)
{
    for (const Join *join = assignment->of; join < assignment->of + MAX_ROLES; join++)
        for (size_t other = 0; join->count && other < table->dialect.width; other++)
            if (other != join->columns[0] &&
                strcmp(table->header[other], table->header[join->columns[0]]) == 0)
                fail_at(table->file, line,
                        "two columns are called '%s'; choose one by number with %s",
                        table->header[other], table->layout.option ? table->layout.option : "cut");
}

void assign_columns(Table *table, const Cells *first, size_t line)
{
    const Layout *layout = &table->layout;
    size_t width = table->dialect.width;
    Cells header = {table->header_cells, .count = table->header ? width : 0};
    Assignment assignment = {0};
    Text missing = assign_as_typed(layout, &header, width, &assignment);
    if (missing.bytes)
        fail_at(table->file, line,
                "there is no column '%.*s'; give %s a name from the header, or "
                "a number from 1 to %zu",
                SHOWN(missing), layout->option, width);
    for (size_t role = 0; role < MAX_ROLES; role++)
        table->is_chosen[role] = assignment.of[role].count > 0;

    if (assign_by_name(layout, &header, &assignment, 0)) {
        assign_rest_by_name(layout, &header, &assignment);
        if (!layout->columns)
            refuse_twins(table, &assignment, line);
    } else {
        if (!layout->columns)
            refuse_other_kind(table, first, line);
        if (!assign_by_position(table, &header, first, &assignment))
            fail_unassigned(table, header.count ? &header : first, line);
    }

    for (size_t role = 0; role < MAX_ROLES; role++) {
        const Join *join = &assignment.of[role];
        table->role_column[role] = join->count ? join->columns[0] : NO_COLUMN;
        if (join->count > 1) {
            table->role_column[role] = width + table->join_count;
            table->joins[table->join_count++] = *join;
        }
    }
}
