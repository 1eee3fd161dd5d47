// The one way to find a name that may be spelt otherwise (docs/labels.md). The closest fit wins:
// the exact name; then another letter case; then other accents, punctuation or place of the
// article; then a year or an article that one side leaves out. Of two that fit equally, none does.
#pragma once

#include "base/names.h"

// Starts as {.names = ...}, and indexes them at the first name that is not exact.
typedef struct {
    const Names *names;
    struct KeyIndex *index;
} Matcher;

// Takes a name in normal form. NO_NAME if none fits, or several do.
uint32_t match_name(Matcher *matcher, Text name);
void matcher_free(Matcher *matcher);

// A new array of the id in `among`, or NO_NAME, for each of the `wanted` names. Where several of
// them fit one name, only the closest have it, and only if they are spellings of one another.
uint32_t *match_names(const Names *wanted, const Names *among);
// Says on stderr how many of those matches are not exact, and shows the least so.
void note_loose_matches(const char *file, const Names *wanted, const Names *among,
                        const uint32_t *matches);

// The id of a name that the user typed. A miss or a tie is an error that shows the likely names.
// It may leave out a track's number, or what precedes a last " - ". `kind` is "item" or the like.
uint32_t require_name(const Names *names, const char *typed, const char *kind);
// The same for an item that is typed by its id or its title. The two sets are numbered alike.
uint32_t require_item(const Names *ids, const Names *titles, const char *typed);

// A new string that is the same for any two names that could match. It lets a reader pass over
// rows before all names are known.
char *name_key(Text name);
