// The patterns that users give: Perl-compatible, on UTF-8 text, through PCRE2.
#pragma once

#include "base/text.h"

// It remembers its last match, so each thread needs its own.
typedef struct Pattern Pattern;

// A pattern that is not valid is a usage error.
Pattern *pattern_new(const char *source);
void pattern_free(Pattern *pattern);

// Whether it matches anywhere in the text, which must be valid UTF-8.
bool pattern_matches(Pattern *pattern, Text text);

// Groups are numbered from 1, in the order in which they open.
size_t pattern_groups(const Pattern *pattern);
// NULL for a group without a name.
const char *pattern_group_name(const Pattern *pattern, size_t group);
// What a group held in the last match; empty if it took no part.
Text pattern_group(const Pattern *pattern, size_t group);
