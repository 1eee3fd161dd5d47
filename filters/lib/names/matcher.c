#include "names/matcher.h"

#include "base/memory.h"
#include "base/messages.h"
#include "base/unicode.h"
#include "names/near_misses.h"
#include "names/parts.h"

#include <stdlib.h>

// Closest first.
typedef enum {
    EXACT,
    OTHER_CASE,
    OTHER_SPELLING,
    LACKS_YEAR,
    LACKS_ARTICLE,
    LACKS_BOTH,
    LACKS_START, // only of a name that was typed
    NO_FIT
} Fit;

// The closest name, and a rival that is as close or NO_NAME.
typedef struct {
    Fit fit;
    uint32_t id, rival;
} Match;

// Chains of the names whose keys have the same low bits of their hash.
struct KeyIndex {
    size_t mask;
    uint64_t *hash;
    uint32_t *first, *next;
};

enum { WORTH_THREADS = 20000 };

static struct KeyIndex *index_keys(const Names *names)
{
    size_t count = names_count(names), size = 1;
    while (size < count)
        size *= 2;
    struct KeyIndex *index = allocate(1, sizeof *index);
    *index = (struct KeyIndex){size - 1, allocate(count, sizeof(uint64_t)),
                               allocate(size, sizeof(uint32_t)), allocate(count, sizeof(uint32_t))};
#pragma omp parallel if (count > WORTH_THREADS)
    {
        NameParts parts = {0};
#pragma omp for
        for (size_t id = 0; id < count; id++) {
            take_apart(&parts, names_get(names, id));
            index->hash[id] = parts.key_hash;
        }
        parts_free(&parts);
    }
    memset(index->first, 0xff, size * sizeof *index->first);
    for (uint32_t id = (uint32_t)count; id-- > 0;) {
        index->next[id] = index->first[index->hash[id] & index->mask];
        index->first[index->hash[id] & index->mask] = id;
    }
    return index;
}

void matcher_free(Matcher *matcher)
{
    if (!matcher->index)
        return;
    free(matcher->index->hash);
    free(matcher->index->first);
    free(matcher->index->next);
    free(matcher->index);
}

static bool conflict(uint64_t part, uint64_t other)
{
    return part && other && part != other;
}

static Fit fit_of_parts(const NameParts *a, const NameParts *b)
{
    if (!text_equal(buffer_text(&a->key), buffer_text(&b->key)) ||
        conflict(a->article, b->article) || conflict(a->year, b->year) ||
        conflict(a->aside, b->aside))
        return NO_FIT;
    bool same_year = a->year == b->year && a->aside == b->aside;
    if (a->article == b->article)
        return same_year ? OTHER_SPELLING : LACKS_YEAR;
    return same_year ? LACKS_ARTICLE : LACKS_BOTH;
}

// Of two different names, the first of which is taken apart already.
static Fit fit_of(Text name, const NameParts *parts, Text other)
{
    char *folded = folded_name(name), *other_folded = folded_name(other);
    NameParts other_parts = {0};
    take_apart(&other_parts, other);
    Fit fit = strcmp(folded, other_folded) == 0 ? OTHER_CASE : fit_of_parts(parts, &other_parts);
    parts_free(&other_parts);
    free(folded);
    free(other_folded);
    return fit;
}

static Match closer(Match best, Fit fit, uint32_t id)
{
    if (fit < best.fit)
        return (Match){fit, id, NO_NAME};
    if (fit == best.fit && fit != NO_FIT && best.rival == NO_NAME)
        best.rival = id;
    return best;
}

static Match closest(Matcher *matcher, Text name, NameParts *parts)
{
    Match best = {NO_FIT, names_find(matcher->names, name), NO_NAME};
    if (best.id != NO_NAME)
        return (Match){EXACT, best.id, NO_NAME};
    if (!matcher->index)
        matcher->index = index_keys(matcher->names);
    const struct KeyIndex *index = matcher->index;
    take_apart(parts, name);
    uint64_t hash = parts->key_hash;
    for (uint32_t id = index->first[hash & index->mask]; id != NO_NAME; id = index->next[id])
        if (index->hash[id] == hash)
            best = closer(best, fit_of(name, parts, names_get(matcher->names, id)), id);
    return best;
}

uint32_t match_name(Matcher *matcher, Text name)
{
    NameParts parts = {0};
    Match match = closest(matcher, name, &parts);
    parts_free(&parts);
    return match.rival == NO_NAME ? match.id : NO_NAME;
}

// Fills in the matches that are not exact. `claims` holds, for each name of `among`, the closest
// of the wanted names.
static void match_rest(const Names *wanted, const Names *among, Match *claims, uint32_t *ids)
{
    size_t count = names_count(wanted);
    Matcher matcher = {.names = among};
    NameParts parts = {0};
    Fit *fits = allocate(count, sizeof *fits);
    for (uint32_t i = 0; i < count; i++) {
        if (ids[i] != NO_NAME)
            continue;
        Match match = closest(&matcher, names_get(wanted, i), &parts);
        if (match.fit != NO_FIT && match.rival == NO_NAME) {
            claims[match.id] = closer(claims[match.id], match.fit, i);
            ids[i] = match.id;
            fits[i] = match.fit;
        }
    }
    for (size_t i = 0; i < count; i++)
        if (fits[i] != EXACT && (fits[i] > claims[ids[i]].fit ||
                                 (fits[i] > OTHER_SPELLING && claims[ids[i]].rival != NO_NAME)))
            ids[i] = NO_NAME;
    free(fits);
    parts_free(&parts);
    matcher_free(&matcher);
}

uint32_t *match_names(const Names *wanted, const Names *among)
{
    size_t count = names_count(wanted), size = names_count(among), exact = 0;
    uint32_t *ids = allocate(count, sizeof *ids);
#pragma omp parallel for if (count > WORTH_THREADS)
    for (size_t first = 0; first < count; first += NAME_BATCH) {
        Text batch[NAME_BATCH];
        size_t taken = MIN(NAME_BATCH, count - first);
        for (size_t i = 0; i < taken; i++)
            batch[i] = names_get(wanted, first + i);
        names_find_padded(among, batch, taken, ids + first);
    }
    for (size_t i = 0; i < count; i++)
        exact += ids[i] != NO_NAME;
    if (exact == count || exact == size)
        return ids;
    Match *claims = allocate(size, sizeof *claims);
    for (size_t id = 0; id < size; id++)
        claims[id] = (Match){NO_FIT, NO_NAME, NO_NAME};
    for (uint32_t i = 0; i < count; i++)
        if (ids[i] != NO_NAME)
            claims[ids[i]] = (Match){EXACT, i, NO_NAME};
    match_rest(wanted, among, claims, ids);
    free(claims);
    return ids;
}

void note_loose_matches(const char *file, const Names *wanted, const Names *among,
                        const uint32_t *matches)
{
    size_t count = 0, example = 0;
    Fit loosest = EXACT;
    NameParts parts = {0};
    for (size_t i = 0; i < names_count(wanted) && !quiet; i++) {
        Text name = names_get(wanted, i);
        if (matches[i] == NO_NAME || text_equal(name, names_get(among, matches[i])))
            continue;
        take_apart(&parts, name);
        Fit fit = fit_of(name, &parts, names_get(among, matches[i]));
        example = fit > loosest ? i : example;
        loosest = MAX(loosest, fit);
        count++;
    }
    parts_free(&parts);
    if (count > 0)
        note_at(file, 0, "%zu name%s in another spelling, as '%.*s' does '%.*s'", count,
                count == 1 ? " matches" : "s match", SHOWN(names_get(wanted, example)),
                SHOWN(names_get(among, matches[example])));
}

// What follows an artist or a track's number, as in `11_-_In_My_Life` and `02 So Far Away`, or
// none.
static Text last_part(Text name)
{
    for (size_t end = name.length; end >= strlen(" - "); end--) {
        Text rest = {name.bytes + end - strlen(" - "), name.length - end + strlen(" - ")};
        if (text_starts_with(rest, " - ") || text_starts_with(rest, "_-_"))
            return (Text){name.bytes + end, name.length - end};
    }
    bool is_numbered = strspn(name.bytes, "0123456789") == 2 && strspn(name.bytes + 2, " _") > 0;
    return is_numbered ? (Text){name.bytes + 3, name.length - 3} : (Text){0};
}

static Match closest_to_typed(const Names *names, const char *typed, const char *kind)
{
    if (!is_utf8(text_of(typed)))
        fail_usage("the %s that was asked for is not UTF-8 text", kind);
    char *name = normal_name(text_of(typed));
    Matcher matcher = {.names = names};
    NameParts parts = {0};
    Match match = closest(&matcher, text_of(name), &parts);
    for (uint32_t id = 0; id < names_count(names) && match.fit >= LACKS_START; id++) {
        Text part = last_part(names_get(names, id));
        if (part.length > 0 && fit_of(text_of(name), &parts, part) != NO_FIT)
            match = closer(match, LACKS_START, id);
    }
    parts_free(&parts);
    matcher_free(&matcher);
    free(name);
    return match;
}

static uint32_t require_one(const Names *names, Match match, const char *typed, const char *kind)
{
    if (match.id == NO_NAME)
        fail("there is no %s '%s'; %s", kind, typed, suggest_names(names, typed));
    if (match.rival != NO_NAME)
        fail("more than one %s fits '%s'; did you mean '%s' or '%s'?", kind, typed,
             names_get(names, match.id).bytes, names_get(names, match.rival).bytes);
    return match.id;
}

uint32_t require_name(const Names *names, const char *typed, const char *kind)
{
    return require_one(names, closest_to_typed(names, typed, kind), typed, kind);
}

uint32_t require_item(const Names *ids, const Names *titles, const char *typed)
{
    if (titles == ids)
        return require_name(ids, typed, "item");
    Match by_id = closest_to_typed(ids, typed, "item");
    Match by_title = closest_to_typed(titles, typed, "item");
    // Of an id and a title that fit equally, the title is taken: the other item has one of its own.
    bool id_wins = by_id.fit < by_title.fit;
    uint32_t item = require_one(titles, id_wins ? by_id : by_title, typed, "item");
    uint32_t other = id_wins ? by_title.id : by_id.id;
    if (other != NO_NAME && other != item)
        note("'%s' is taken for the %s of '%s'; for '%s', type that", typed,
             id_wins ? "id" : "title", names_get(titles, item).bytes,
             names_get(titles, other).bytes);
    return item;
}

char *name_key(Text name)
{
    NameParts parts = {0};
    take_apart(&parts, name);
    char *key = text_copy(buffer_text(&parts.key));
    parts_free(&parts);
    return key;
}
