#include "sniff/doubts.h"

#include "base/memory.h"
#include "sniff/flags.h"
#include "sniff/roles.h"
#include "sniff/usual_names.h"
#include "tsv/numbers.h"

#include <stdlib.h>

enum { SHOWN_COLUMNS = 12, SHOWN_BYTES = 1000 };

static bool has_names(const Cells *header, const char *first, const char *second)
{
    Layout layout = {.roles = {{"first", .usual = first}, {"second", .usual = second}}};
    return assign_by_name(&layout, header, &(Assignment){0});
}

static bool looks_like_matrix(const Cells *header, Head *head)
{
    for (size_t column = 1; column < header->count; column++)
        if (!is_number(head_cell(head, 0, column)) && !text_is(head_cell(head, 0, column), "NA"))
            return false;
    return header->count > 2 && (!parse_count(head_cell(head, 0, 1), &(uint64_t){0}) ||
                                 text_is(header->cells[0], "item"));
}

// A shop's orders have a name and tags too, but many more columns, and several rows each.
static bool looks_like_labels(const Cells *header, Head *head)
{
    return has_names(header, USUAL_LABELLED, USUAL_GENRES) && header->count <= SHOWN_COLUMNS &&
           (header->count == 2 ||
            count_values(head, one_column(0), head_sample(head)) == head_sample(head));
}

char *other_kind_message(const Layout *layout, Head *head)
{
    const Cells *header = &head->header;
    const char *kind = NULL, *advice = "check whether two files are swapped";
    if (has_names(header, USUAL_FIRSTS, USUAL_SECONDS))
        kind = "pairs";
    else if (has_names(header, USUAL_LISTS, USUAL_ITEMS))
        kind = "events";
    else if (looks_like_labels(header, head))
        kind = "labels";
    else if (looks_like_matrix(header, head))
        kind = "a matrix";
    if (!kind || strcmp(kind, layout->kind) == 0)
        return NULL;

    if (strcmp(layout->kind, "pairs") == 0 && strcmp(kind, "labels") != 0)
        advice = "pairs come from kin-cooccur";
    else if (!layout->is_side_table && strcmp(kind, "pairs") == 0)
        advice = "kin-affinity reads pairs, as do the reports and kin-cooccur --pairs";
    return format_string("this looks like %s, where %s are expected; %s%s%s", kind, layout->kind,
                         advice, layout->option ? ", or name the columns with " : "",
                         layout->option ? layout->option : "");
}

static void add_to_list(Buffer *list, const char *comma, char *entry)
{
    buffer_add(list, text_of(list->length ? comma : ""));
    buffer_add(list, text_of(entry));
    free(entry);
}

// Ids vary, are seldom missing, and are neither prices nor times.
static bool could_hold_ids(Head *head, size_t column)
{
    size_t rows = head_sample(head), blanks = count_flags(head, column, 0, rows).of[FLAG_BLANK];
    Text first = head_cell(head, 0, column);
    bool is_measure = first.length > 0 && is_digit(first.bytes[0]) &&
                      (text_has(first, '.') || text_has(first, ':'));
    return 4 * blanks <= rows && !is_measure &&
           (rows < 3 || count_values(head, one_column(column), rows) > 1);
}

char *unassigned_message(const Layout *layout, Head *head)
{
    const Cells *header = &head->header;
    size_t width = head->dialect->width;
    if (width == 1)
        return format_string("there is only one column; separate columns with tabs, commas, "
                             "semicolons, bars or ::, give --separator, or see kin-import");
    Buffer seen = {0}, example = {0};
    for (size_t column = 0; column < width && seen.length < SHOWN_BYTES; column++) {
        Text name = header->count ? header->cells[column] : head_cell(head, 0, column);
        if (width <= SHOWN_COLUMNS || could_hold_ids(head, column) ||
            is_usual_name("*name *title *id *sku", name))
            add_to_list(&seen, ", ", format_string("%zu '%.*s'", column + 1, SHOWN(name)));
    }
    for (size_t role = 0; role < role_count(layout); role++)
        if (layout->roles[role].need == ROLE_REQUIRED)
            add_to_list(&example, ",", format_string("%s=COLUMN", layout->roles[role].name));
    char *message = format_string(
        "cannot tell which columns hold the %s, among %s; %s%s %s%s", layout->kind,
        buffer_text(&seen).bytes, layout->option ? "give " : "name them in a header",
        layout->option ? layout->option : ":", buffer_text(&example).bytes,
        strcmp(layout->kind, "events") == 0 ? ", or see kin-import for an export or one list a line"
                                            : "");
    free(seen.bytes);
    free(example.bytes);
    return message;
}
