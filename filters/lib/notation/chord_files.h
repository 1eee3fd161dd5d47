// Files of chords, one piece each: .lab files and charts.
#pragma once

#include "music/piece.h"

typedef struct {
    const char *encoding;
    const char *key_folder; // holds key files named as the chord files are; or NULL
    Key key;                // for pieces that have no other; {0} to estimate it
} ChordReading;

// A folder stands for the .lab, .txt and ChordPro files in it, at any depth.
Repertoire read_chord_files(const char *const *paths, size_t count, ChordReading how);
