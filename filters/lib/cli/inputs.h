// What the command line says about the inputs, and how each of them is to be read.
#pragma once

#include "base/names.h"
#include "sniff/reading.h"

// The targets of the rows in shared_options.h.
typedef struct {
    const char *encoding, *separator;
    const char *columns, *label_columns;
    const char *labels; // the table of labels or titles, if any
    const char *split;
    size_t min_votes, top_categories;
    const char *names, *name_columns;
    bool header, no_header;
} InputOptions;

extern InputOptions given;

// For the operands. Where there are labels or titles, --encoding is for those alone, because the
// main input then comes from another filter.
Reading main_reading(void);
// For the file given with -l.
Reading label_reading(void);
// For any other table of the user's that an option names.
Reading side_reading(void);

// The titles that --names gives these ids, numbered as they are; without it, the ids themselves.
const Names *given_titles(const Names *ids);
