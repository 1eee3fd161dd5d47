#include "sniff/cell_lists.h"

#include "base/memory.h"
#include "base/messages.h"
#include "base/unicode.h"
#include "sniff/head.h"

#include <ctype.h>
#include <stdlib.h>

// Whether the byte at `at` is the semicolon of `&amp;` or `&#39;`.
static bool ends_entity(Text cell, const char *at)
{
    const char *start = *at == ';' ? text_find_last(text_between(cell.bytes, at), '&') : NULL;
    return start && (text_is_among(text_between(start, at), "&amp &quot &apos") ||
                     (start[1] == '#' && at - start < 10));
}

const char *find_mark(Text cell, const char *mark)
{
    const char *end = cell.bytes + cell.length;
    if (*mark == '|')
        return memmem(cell.bytes, cell.length, mark, strlen(mark));
    for (const char *at = cell.bytes; at < end; at++) {
        if (*at == *mark && text_starts_with(text_between(at, end), mark) && !ends_entity(cell, at))
            return at;
        if (*at != '(')
            continue;
        const char *closing = at + 1;
        while (closing < end && *closing != ')' && *closing != '(')
            closing++;
        at = closing < end && *closing == ')' ? closing : at;
    }
    return NULL;
}

const char *typed_mark(const char *typed)
{
    if (!*typed)
        fail_usage("--split takes the mark between two names, such as ',', or none");
    return strcmp(typed, "none") == 0 ? NULL : typed;
}

bool split_cell(Text cell, const char *mark, PartVisitor *visit, void *context)
{
    if (mark && strcmp(mark, IN_BRACKETS) == 0)
        return is_empty_list(cell) || (opens_list(cell) ? split_brackets(cell, visit, context)
                                                        : split_cell(cell, NULL, visit, context));
    for (const char *end = cell.bytes + cell.length;;) {
        const char *stop = mark ? find_mark(cell, mark) : NULL;
        Text part = text_trim(text_between(cell.bytes, stop ? stop : end));
        if (part.length > 0)
            visit(context, part);
        if (!stop)
            return true;
        cell = text_between(stop + strlen(mark), end);
    }
}

// How often a part stands first in a cell, or alone, and how often later.
typedef struct {
    size_t first, later;
} Uses;

typedef struct {
    Names *parts;
    Uses *uses;
    size_t count, capacity;
    // Of the cell at hand.
    size_t length;
    bool recurs, moves;
} PartCounts;

static Uses *uses_of(PartCounts *counts, Text part)
{
    char *folded = folded_name(part);
    uint32_t id = names_add(counts->parts, text_of(folded));
    free(folded);
    counts->uses = grow(counts->uses, &counts->capacity, id + 1, sizeof *counts->uses);
    if (id == counts->count)
        counts->uses[counts->count++] = (Uses){0};
    return &counts->uses[id];
}

static void count_part(void *context, Text part)
{
    PartCounts *counts = context;
    Uses *uses = uses_of(counts, part);
    ++*(counts->length++ == 0 ? &uses->first : &uses->later);
}

static void judge_part(void *context, Text part)
{
    PartCounts *counts = context;
    Uses uses = *uses_of(counts, part);
    counts->length++;
    counts->recurs |= uses.first + uses.later > 1;
    // Not just once in a while, as among many `Smith, John` there is a `John, Elton`.
    counts->moves |= 20 * MIN(uses.first, uses.later) >= uses.first + uses.later;
}

// The parts of a real list recur in other company, and in other places: what follows a mark in one
// cell comes first in another. In `Physics, Applied` and `Chemistry, Applied` they never move. And
// a writer puts a space after a comma, where a program often does not.
bool mark_parts_lists(const Names *cells, const char *mark, size_t sure_length)
{
    PartCounts counts = {.parts = names_new()};
    for (size_t i = 0; i < names_count(cells); i++) {
        counts.length = 0;
        split_cell(names_get(cells, i), mark, count_part, &counts);
    }
    size_t marked = 0, lists = 0;
    for (size_t i = 0; i < names_count(cells); i++) {
        Text cell = names_get(cells, i);
        const char *at = find_mark(cell, mark);
        if (!at)
            continue;
        counts.length = 0;
        counts.recurs = counts.moves = false;
        split_cell(cell, mark, judge_part, &counts);
        bool is_tight = isalpha((unsigned char)at[1]);
        marked++;
        lists += counts.moves || is_tight || (counts.recurs && counts.length >= sure_length);
    }
    names_free(counts.parts);
    free(counts.uses);
    return lists > 0 && 2 * lists >= marked;
}

const char *find_list_mark(const Names *cells)
{
    size_t count = names_count(cells), opened = 0, whole = 0;
    size_t bars = 0, semicolons = 0, commas = 0, slashes = 0;
    for (size_t i = 0; i < count; i++) {
        Text cell = names_get(cells, i);
        if (opens_list(cell) || is_empty_list(cell)) {
            opened++;
            // Objects without a name are not to be cut at their commas.
            whole +=
                whole || is_whole_list(cell) || is_empty_list(cell) || text_starts_with(cell, "[{");
        } else if (strpbrk(cell.bytes, "|;,/")) {
            bars += find_mark(cell, "|") != NULL;
            semicolons += find_mark(cell, ";") != NULL;
            commas += find_mark(cell, ",") != NULL;
            slashes += find_mark(cell, " / ") != NULL;
        }
    }
    // R writes a list of one without brackets, so most cells may have none.
    if (whole > 0 && opened > MAX(MAX(bars, semicolons), MAX(commas, slashes)))
        return IN_BRACKETS;
    // The mark that is rarer in names wins, unless it is a stray among many of another.
    enum { STRAY = 10 };
    if (bars > 0 && STRAY * bars >= MAX(semicolons, MAX(commas, slashes)))
        return "|";
    if (semicolons > 0 && STRAY * semicolons >= MAX(commas, slashes) &&
        (STRAY * semicolons >= count || mark_parts_lists(cells, ";", 2)))
        return ";";
    if (commas > 0 && STRAY * commas >= slashes && mark_parts_lists(cells, ",", SIZE_MAX))
        return ",";
    if (slashes > 0 && mark_parts_lists(cells, " / ", SIZE_MAX))
        return " / ";
    return whole > 0 && 4 * opened >= count ? IN_BRACKETS : NULL;
}

static void add_one(void *parts, Text part)
{
    (void)part;
    ++*(size_t *)parts;
}

ItemLists find_item_lists(const Names *cells, double sure_parts)
{
    size_t count = names_count(cells), numeric = 0;
    for (size_t i = 0; i < count; i++)
        numeric += strspn(names_get(cells, i).bytes, "0123456789 ") == names_get(cells, i).length;
    ItemLists found = {is_nearly_all(numeric, count) ? " " : find_list_mark(cells),
                       .shortest = SIZE_MAX};
    bool is_sure = found.mark;
    size_t total = 0;
    found.mark = is_sure ? found.mark : ",";
    for (size_t i = 0; i < count; i++) {
        Text cell = names_get(cells, i);
        size_t parts = 0;
        split_cell(cell, found.mark, add_one, &parts);
        found.lists += parts > 1 || (*found.mark == *IN_BRACKETS && opens_list(cell));
        total += parts;
        found.shortest = MIN(found.shortest, parts);
        found.longest = MAX(found.longest, parts);
    }
    is_sure |= (double)total >= sure_parts * (double)count;
    return is_sure && found.lists >= MAX(1, MIN(count, 2)) ? found : (ItemLists){0};
}
