// Tables of ids and their titles.
#pragma once

#include "base/names.h"
#include "sniff/reading.h"

// Name i of `from` becomes name i of `to`; both are free of repeats.
typedef struct {
    const char *file;
    Names *from, *to;
} Titles;

// From ids to titles. A title that several ids share is followed by the id: `Emma (1996) [838]`.
// `how.columns` is the user's item=COLUMN,title=COLUMN, or NULL. The known ids, if any, tell which
// column holds the ids.
Titles read_titles(const char *path, Reading how, const Names *known_ids);
// Fails as read_titles() would for any ids. Returns a new string: the name of the titles' column.
char *check_titles(const char *path, Reading how);

// A new array of the ids' titles, all different. An id that has none stays, and that is said. That
// none has one is an error, unless `may_miss`.
Text *find_titles(const Titles *titles, const Names *ids, bool may_miss);
// The same as a new set, numbered as `ids` is.
Names *titled_names(const Titles *titles, const Names *ids, bool may_miss);
