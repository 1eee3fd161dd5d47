// What can be counted in a piece, relative to its key (docs/notes.md).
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

// The columns fall into families, such as single notes and pairs of notes.
enum { MAX_FAMILIES = 5 };

typedef struct {
    Names *names;
    size_t families;
    size_t start[MAX_FAMILIES + 1]; // family f has columns start[f] up to start[f + 1] - 1
} Columns;

// They depend on nothing else, so that a model fitted to one table applies to another.
Columns feature_columns(Counting counting);

// Adds to a row with those columns. The piece must be sorted and have keys.
void count_features(const Piece *piece, Counting counting, const Columns *columns, double *row);
