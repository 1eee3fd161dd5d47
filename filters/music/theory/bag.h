// Pieces as rows of a matrix: bags of features, relative to the key (docs/notes.md).
#pragma once

#include "data/matrix.h"
#include "music/theory/piece.h"

typedef enum { PITCH_FEATURES, CHORD_FEATURES, FIFTHS_FEATURES, SONGWRITER_FEATURES } Features;

enum { MAX_NGRAM = 3 };

typedef struct {
    Features features;
    size_t ngram;     // for pitches and chords: also count runs of 2 up to this many
    bool by_duration; // weigh by time, where the default is one for each occurrence
} Counting;

typedef enum { AS_COUNTS, AS_SHARES, AS_ROOTS_OF_SHARES, AS_PRESENCE } Scale;

// A row for each piece that has any, in order. Shares are taken within each family. The columns
// depend only on the counting, so that a model fitted to one table applies to another.
Matrix bag_of_features(const Repertoire *repertoire, Counting counting, Scale scale);
