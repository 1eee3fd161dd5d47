// Files of chords: .lab files, charts and ChordPro.
#pragma once

#include "music/theory/piece.h"

typedef struct {
    const char *encoding;
    const char *key_folder; // holds key files named as the chord files are; or NULL
    const char *key_option; // that gives it, for messages
    Key key;                // for pieces that have no other; {0} to estimate it
} ChordReading;

// A folder stands for the .lab, .txt and ChordPro files in it, at any depth. A piece that cannot
// be read is named on stderr and left out, which is an error only if none is left.
Repertoire read_chord_files(const char *const *paths, size_t count, ChordReading how);
