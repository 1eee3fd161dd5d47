// Pieces as rows of a matrix: bags of features.
#pragma once

#include "music/theory/features.h"

typedef enum { AS_COUNTS, AS_SHARES, AS_ROOTS_OF_SHARES, AS_PRESENCE } Scale;

// Whether the piece has the notes or chords that these features count.
bool has_features(const Piece *piece, Features features);

// A row for each piece that has any, in order. Shares are taken within each family.
Matrix bag_of_features(const Repertoire *repertoire, Counting counting, Scale scale);
