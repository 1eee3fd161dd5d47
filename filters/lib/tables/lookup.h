// Finding a name that the user typed.
#pragma once

#include "base/names.h"

// Its id: in normal form, or in another letter case if that is unambiguous. A miss is an error
// that suggests near names. `kind` is "item", "category" or the like.
uint32_t require_name(const Names *names, const char *typed, const char *kind);

// A new string for the end of a message: "did you mean ...?" with the names nearest to `typed`.
char *suggest_names(const Names *names, const char *typed);

// Finds names as they are spelt or, where only one fits, in another letter case. Starts as {names}.
typedef struct {
    const Names *names;
    Names *folded; // made at the first miss
    uint32_t *owner;
} LooseIndex;

// Takes a name in normal form; NO_NAME if none fits, or several do.
uint32_t loose_find(LooseIndex *index, Text name);
void loose_free(LooseIndex *index);

// Says on stderr if some names are probably spellings of one.
void note_near_twins(const Names *names);
