// The columns of a playlist as Exportify or Apple Music saves it.
#pragma once

#include "import/formats.h"
#include "tsv/reader.h"

// How a cell holds several artists.
typedef enum {
    ONE_ARTIST,    // Apple Music
    SEMICOLONS,    // exportify.net: "A;B"
    BARE_COMMAS,   // exportify.net, until 2025: "A,B"
    SPACED_COMMAS, // exportify.app: "A, B", and in later years "\," within a name
} Joining;

typedef struct {
    Table *table;
    size_t artist, title, genre, playlist, artist_uris; // all but the first may be NO_COLUMN
    Joining joining;
    bool joins_genres; // with commas
    bool is_playlist;  // and not some other table, whose columns the user has chosen
} ExportTable;

// Fails if it lacks a column that the options need.
ExportTable open_export(const char *path, const ImportOptions *options, bool may_be_empty);

// A new string: the row's first artist. *is_joint tells whether others follow.
char *first_artist(const ExportTable *export, const Rows *rows, size_t row, bool *is_joint);
