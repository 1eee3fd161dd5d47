// The kinds of figure by name, with the options that each takes.
#pragma once

#include "figures/kinds.h"

typedef struct {
    const char *name;
    Preparation *prepare;
    const char *options; // those that it takes, of the ones that not every kind does
    size_t number;       // the default of -n
} Kind;

// That there is none of this name is a usage error.
const Kind *find_kind(const char *name);
