// Finding a name that the user typed.
#pragma once

#include "base/names.h"

// Its id: in normal form, or in another letter case if that is unambiguous. A miss is an error
// that suggests near names. `kind` is "item", "category" or the like.
uint32_t require_name(const Names *names, const char *typed, const char *kind);

// A new string for the end of a message: "did you mean ...?" with the names nearest to `typed`.
char *suggest_names(const Names *names, const char *typed);
