// Names that are alike but do not match, for messages.
#pragma once

#include "base/names.h"

// A new string for the end of a message: "did you mean ...?" with the names nearest to `typed`.
char *suggest_names(const Names *names, const char *typed);

// Says on stderr if some names are probably spellings of one.
void note_near_twins(const Names *names);
