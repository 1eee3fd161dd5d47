// Tune books in ABC 2.1, as collections really write it (docs/notes.md).
#pragma once

#include "music/theory/score.h"

// {0} is free meter.
typedef struct {
    int beats, unit;
} Meter;

typedef struct {
    char *title;  // NULL if it has none
    char *rhythm; // its R: field, or NULL
    Meter meter;  // at its first note
    Key key;      // likewise
    Score score;  // with its route planned
} Tune;

typedef struct {
    Tune *tunes;
    size_t count, capacity;
    Names *labels;  // of the chords
    size_t skipped; // tunes that could not be read
} TuneBook;

// A folder stands for the .abc files in it, at any depth. A tune that cannot be read is reported on
// stderr and skipped; a file that holds no tune at all is reported too.
TuneBook read_tune_book(const char *const *paths, size_t count, const char *encoding);
