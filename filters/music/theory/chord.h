// Chords, as far as counting them needs.
#pragma once

#include "music/theory/key.h"

typedef enum {
    NO_CHORD,
    MAJOR_TRIAD,
    MINOR_TRIAD,
    DIMINISHED_TRIAD,
    AUGMENTED_TRIAD,
    OPEN_TRIAD, // without a third, as in a suspended or power chord
} Triad;

// {0} is no chord.
typedef struct {
    int8_t root;    // Fifths
    uint8_t triad;  // Triad
    uint16_t tones; // bit n: the note n semitones above the root
} Chord;

Triad triad_of(unsigned tones);

// The triad that the key's scale has on a root, or NO_CHORD if the root is not in the scale.
Triad diatonic_triad(Key key, Fifths root);

// The chord's triad, where an open one takes the third that the key gives it, or else a major one.
Triad triad_in_key(Chord chord, Key key);
