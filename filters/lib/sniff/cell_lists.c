#include "sniff/cell_lists.h"

#include "base/memory.h"
#include "base/names.h"
#include "base/unicode.h"

#include <ctype.h>
#include <stdlib.h>

// Whether the byte at `at` is the semicolon of `&amp;` or `&#39;`.
static bool ends_entity(Text cell, const char *at)
{
    const char *name = at;
    while (*at == ';' && name > cell.bytes && isalnum((unsigned char)name[-1]))
        name--;
    Text entity = text_between(name, at);
    if (name - cell.bytes >= 2 && name[-2] == '&' && name[-1] == '#')
        return *at == ';';
    return name > cell.bytes && name[-1] == '&' &&
           (text_is(entity, "amp") || text_is(entity, "quot") || text_is(entity, "apos"));
}

// The first mark that is not part of a name, as it is in `Jazz (bop, cool)`; or NULL.
static const char *find_mark(Text cell, const char *mark)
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

bool split_cell(Text cell, const char *mark, PartVisitor *visit, void *context)
{
    if (mark && strcmp(mark, IN_BRACKETS) == 0)
        return opens_list(cell) ? split_brackets(cell, visit, context)
                                : split_cell(cell, NULL, visit, context);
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
bool mark_parts_lists(const Text *cells, size_t count, const char *mark, size_t sure_length)
{
    PartCounts counts = {.parts = names_new()};
    for (const Text *cell = cells; cell < cells + count; cell++) {
        counts.length = 0;
        split_cell(*cell, mark, count_part, &counts);
    }
    size_t marked = 0, lists = 0;
    for (const Text *cell = cells; cell < cells + count; cell++) {
        const char *at = find_mark(*cell, mark);
        if (!at)
            continue;
        counts.length = 0;
        counts.recurs = counts.moves = false;
        split_cell(*cell, mark, judge_part, &counts);
        bool is_tight = at + 1 < cell->bytes + cell->length && isalpha((unsigned char)at[1]);
        marked++;
        lists += counts.moves || is_tight || (counts.recurs && counts.length >= sure_length);
    }
    names_free(counts.parts);
    free(counts.uses);
    return lists > 0 && 2 * lists >= marked;
}

// `[unknown]` alone is a name. R writes a list of one without brackets.
static bool are_in_brackets(const Text *cells, size_t count)
{
    size_t lists = 0, sure = 0;
    for (const Text *cell = cells; cell < cells + count; cell++) {
        if (!opens_list(*cell))
            continue;
        lists++;
        sure += (cell->length == 2 || text_has(*cell, ',') || text_has(*cell, '\'') ||
                 text_has(*cell, '"')) &&
                split_brackets(*cell, NULL, NULL);
    }
    return sure > 0 && 4 * lists >= count;
}

const char *find_list_mark(const Text *cells, size_t count)
{
    if (are_in_brackets(cells, count))
        return IN_BRACKETS;
    size_t bars = 0, semicolons = 0, commas = 0;
    for (size_t i = 0; i < count; i++) {
        bars += find_mark(cells[i], "|") != NULL;
        semicolons += find_mark(cells[i], ";") != NULL;
        commas += find_mark(cells[i], ",") != NULL;
    }
    // The mark that is rarer in names wins, unless it is a stray among many of the other.
    enum { STRAY = 10 };
    if (bars > 0 && STRAY * bars >= MAX(semicolons, commas))
        return "|";
    if (semicolons > 0 && STRAY * semicolons >= commas &&
        (STRAY * semicolons >= count || mark_parts_lists(cells, count, ";", 2)))
        return ";";
    return commas > 0 && mark_parts_lists(cells, count, ",", SIZE_MAX) ? "," : NULL;
}
