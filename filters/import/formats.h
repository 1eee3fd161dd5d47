// Other people's layouts as tables (docs/import.md). Each importer reads and checks all its files
// before it writes a byte, so that a failure leaves no partial table.
#pragma once

#include "base/files.h"
#include "sniff/list_lines.h"
#include "tsv/writer.h"

typedef struct {
    Reading reading;
    const char *movies; // netflix-titles: the table that has the genres
    Reading movies_reading;
    const char *pattern;     // regex
    const char *time_format; // log: NULL for the usual ways to write a time
    size_t skip;             // lines, regex: lines to pass over at the top of each file
    int first_cell;          // lines
    int64_t split_after;     // milliseconds, or 0
    int64_t split_every;     // likewise
    int64_t min_play;        // a shorter play was skipped
    bool tracks;             // an item is "Artist - Title", not the artist
    bool genres;             // csv: write labels, not events
} ImportOptions;

typedef void Importer(Writer *out, Files files, const ImportOptions *options);

Importer import_lines, import_regex, import_m3u, import_csv, import_log;
Importer import_json, import_spotify, import_spotify_history, import_listenbrainz;
Importer import_netflix, import_netflix_titles;
