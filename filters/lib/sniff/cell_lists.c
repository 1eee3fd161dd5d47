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

// Where in the cells each part has stood. One that stands alone is first.
enum { FIRST = 1, LATER = 2 };

typedef struct {
    Names *parts;
    uint8_t *places;
    size_t count, capacity;
    uint8_t place;  // of the next part
    bool has_moved; // a part of this cell has stood both first and later
} Places;

static void note_place(void *context, Text part)
{
    Places *seen = context;
    char *folded = folded_name(part);
    uint32_t id = names_add(seen->parts, text_of(folded));
    free(folded);
    seen->places = grow(seen->places, &seen->capacity, id + 1, 1);
    if (id == seen->count)
        seen->places[seen->count++] = 0;
    seen->places[id] |= seen->place;
    seen->has_moved |= seen->places[id] == (FIRST | LATER);
    seen->place = LATER;
}

// The parts of a real list recur in other company, and in other places: what follows a mark in one
// cell comes first in another. In `Physics, Applied` and `Chemistry, Applied` they never move. And
// a writer puts a space after a comma, where a program often does not.
static size_t count_lists(const Text *cells, size_t count, const char *mark)
{
    Places seen = {.parts = names_new()};
    size_t lists = 0;
    for (int pass = 0; pass < 2; pass++) {
        for (const Text *cell = cells; cell < cells + count; cell++) {
            const char *at = find_mark(*cell, mark);
            if (pass == 1 && !at)
                continue;
            seen.place = FIRST;
            seen.has_moved = false;
            split_cell(*cell, mark, note_place, &seen);
            lists += pass == 1 && (seen.has_moved || (at + 1 < cell->bytes + cell->length &&
                                                      isalpha((unsigned char)at[1])));
        }
    }
    names_free(seen.parts);
    free(seen.places);
    return lists;
}

// `[unknown]` alone is a name. R writes a list of one without brackets.
static bool are_in_brackets(const Text *cells, size_t count)
{
    size_t lists = 0, sure = 0;
    for (const Text *cell = cells; cell < cells + count; cell++) {
        if (!opens_list(*cell))
            continue;
        lists++;
        sure +=
            (cell->length == 2 || memchr(cell->bytes, ',', cell->length) ||
             memchr(cell->bytes, '\'', cell->length) || memchr(cell->bytes, '"', cell->length)) &&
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
        (STRAY * semicolons >= count || 2 * count_lists(cells, count, ";") >= semicolons))
        return ";";
    return commas > 0 && 2 * count_lists(cells, count, ",") >= commas ? "," : NULL;
}
