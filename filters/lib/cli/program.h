// A program describes itself in one table, from which come its parsing and its --help.
#pragma once

#include "base/output.h"
#include "base/text.h"

#include <math.h>
#include <stdbool.h>
#include <stddef.h>

// Set exactly one target. What it holds at the start is the default, which --help shows unless it
// lies outside the allowed range (so 0 with `.least = 1`, or NAN, stands for "not given").
typedef struct {
    const char *name; // without the dashes
    char letter;
    const char *value; // its name in --help; "A B" takes two; for a choice, "one|two|three"
    const char *help;
    bool required;
    double least, most; // for counts and numbers; most = 0 means no upper limit
    // Set for a `text` that names a file to write. The file is checked before any work starts,
    // against this and against the operands and the other options whose value is a FILE.
    OutputKind output;

    bool *flag;
    size_t *count;
    size_t *bytes; // a count that may end in K, M, G or T
    double *number;
    int *choice; // the position among the alternatives
    const char **text;
    Strings *texts; // may be repeated
} Option;

typedef struct {
    const char *name;
    const char *summary;  // one lower-case line
    const char *operands; // "[FILE...]" if NULL
    size_t required_operands;
    const char *reads, *writes;
    const char *details; // optional; paragraphs, which --help wraps
    const char *example;
    const Option *options; // ends with {0}; -j, -q, --help and --version are added
} Program;

static inline bool option_allows(const Option *option, double value)
{
    return value >= option->least && (option->most == 0 || value <= option->most);
}

// Whether it was given, for an option whose target starts as 0, NULL or NAN.
static inline bool option_is_set(const Option *option)
{
    return (option->flag && *option->flag) || (option->count && *option->count) ||
           (option->bytes && *option->bytes) || (option->number && !isnan(*option->number)) ||
           (option->choice && *option->choice) || (option->text && *option->text) ||
           (option->texts && option->texts->count);
}
