// A table that waits in memory until all input has been checked.
#pragma once

#include "base/unique_names.h"
#include "tsv/writer.h"

// Starts as {0}.
typedef struct {
    Buffer *pieces; // of text, before `text`
    size_t piece_count, piece_capacity;
    Buffer text;
    Buffer list; // the first cell of the rows that draft_entry() adds
    size_t rows;
} Draft;

// Adds a cell of valid UTF-8, then `end`: a tab, or a line feed that ends the row.
void draft_cell(Draft *draft, Text cell, char end);

// Rows of `list item`.
void draft_list(Draft *draft, Text list);
void draft_entry(Draft *draft, Text item);

// Moves the rows of `part`, which was drafted on another thread, to the end.
void draft_append(Draft *draft, Draft *part);

// Writes the rows under this header, or under none if it is NULL, and frees the draft.
void draft_publish(Draft *draft, Writer *out, const char *header);

// The name, in normal form and apart from those before it, of a list with this title.
Text list_name(UniqueNames *taken, Text title);

#define NO_TITLE_COLUMN "--tracks needs a column of titles; give --columns title=COLUMN"

// What Spotify and Apple Music write for all files without tags. As an item it would join them.
#define UNKNOWN_ARTIST "Unknown Artist"

// The item that stands for a track: its artist, or with `tracks`, "Artist - Title" in `scratch`.
// It is empty if a part that it needs is.
Text track_item(Buffer *scratch, Text artist, Text title, bool tracks);

// Says, if there are any, how many entries were left out for want of a name. The line may be 0.
void note_nameless(const char *file, size_t first_line, size_t count);
