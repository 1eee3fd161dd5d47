#include "sniff/doubts.h"

#include "base/memory.h"
#include "sniff/roles.h"
#include "sniff/usual_names.h"
#include "tsv/numbers.h"

#include <stdlib.h>

enum { SHOWN_COLUMNS = 12 };

static bool has_names(const Cells *header, const char *first, const char *second)
{
    Layout layout = {.roles = {{"first", .usual = first}, {"second", .usual = second}}};
    return assign_by_name(&layout, header, &(Assignment){0});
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

char *other_kind_message(const Layout *layout, const Cells *header, const Cells *first)
{
    const char *kind = NULL, *advice = "check whether two files are swapped";
    if (has_names(header, USUAL_FIRSTS, USUAL_SECONDS))
        kind = "pairs";
    else if (has_names(header, USUAL_LISTS, USUAL_ITEMS))
        kind = "events";
    else if (has_names(header, USUAL_LABELLED, USUAL_GENRES))
        kind = "labels";
    else if (looks_like_matrix(header, first))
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

char *unassigned_message(const Layout *layout, const Cells *row, size_t width)
{
    if (width == 1)
        return format_string("there is only one column; separate columns with tabs, commas, "
                             "semicolons, bars or ::, give --separator, or see kin-import");
    Buffer seen = {0}, example = {0};
    for (size_t column = 0; column < MIN(row->count, SHOWN_COLUMNS); column++)
        add_to_list(&seen, ", ",
                    format_string("%zu '%.*s'", column + 1, SHOWN(row->cells[column])));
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
