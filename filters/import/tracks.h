// Tracks as items: their artist, or "Artist - Title".
#pragma once

#include "base/text.h"

#define NO_TITLE_COLUMN "--tracks needs a column of titles; give --columns title=COLUMN"

// Starts as {0} but for `with_titles`.
typedef struct {
    bool with_titles;
    Buffer latest;         // item
    size_t count, repeats; // of the items, and of those that equal the one before
    size_t nameless;       // tracks that gave none
} Tracks;

// What players write for a file without tags or a compilation, and Exportify for a track that is
// gone. As an item it would join them all.
static inline bool is_no_artist(Text artist)
{
    return !artist.length || text_is_like(artist, "Unknown Artist") ||
           text_is_like(artist, "Various Artists") || text_is(artist, "<unknown>") ||
           text_is(artist, "[unknown]") || text_is(artist, "undefined");
}

// Valid until the next call, and empty if a part that it needs is missing.
Text track_item(Tracks *tracks, Text artist, Text title);

// Says how many were nameless, if any. The file may be NULL, and the line 0.
void note_nameless(size_t count, const char *file, size_t first_line);
// The header for playlists of these tracks. If they look like albums, it says what to do.
const char *playlists_header(const Tracks *tracks);

// A new string with the %20s of an address undone and `plus` for each +, unless that gives no
// UTF-8.
char *unescaped_address(Text address, char plus);
