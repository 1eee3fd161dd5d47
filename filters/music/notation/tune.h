// Tunes as a tune book gives them: scores, with what their headers say.
#pragma once

#include "base/unique_names.h"
#include "music/theory/score.h"

// {0} is free meter.
typedef struct {
    int beats, unit;
} Meter;

typedef struct {
    char *title;  // "untitled" if it has none
    char *rhythm; // its R: field, or NULL
    Meter meter;  // at its first note
    Key key;      // likewise
    Score score;  // with its route planned
} Tune;

typedef struct {
    Tune *tunes;
    size_t count, capacity;
    UniqueNames pieces; // tune i has name i
    Names *labels;      // of the chords
    size_t skipped;     // tunes that could not be read
} TuneBook;
