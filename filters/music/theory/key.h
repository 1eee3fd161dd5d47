// Modes and keys.
#pragma once

#include "music/theory/pitch.h"

#include <stdbool.h>
#include <stdint.h>

// Each has one flat more than the one before.
typedef enum { NO_MODE, LYDIAN, MAJOR, MIXOLYDIAN, DORIAN, MINOR, PHRYGIAN, LOCRIAN } Mode;

// {0} is a key that is not known.
typedef struct {
    int8_t tonic; // Fifths
    uint8_t mode; // Mode
} Key;

static inline Key make_key(Fifths tonic, Mode mode)
{
    return (Key){(int8_t)tonic, (uint8_t)mode};
}

static inline bool key_is_known(Key key)
{
    return key.mode != NO_MODE;
}

// The sharps (or, below 0, flats) that the key's signature puts on a letter.
static inline int signature_sharps(Key key, int letter)
{
    Fifths flattest = key.tonic - (key.mode - LYDIAN);
    Fifths natural = natural_name(letter);
    return (flattest + wrap(natural - flattest, LETTERS) - natural) / SHARP;
}

// A key with a minor third is taken as the major key on that third; others keep their tonic.
static inline Key relative_major(Key key)
{
    return make_key(key.mode >= DORIAN ? key.tonic - 3 : key.tonic, MAJOR);
}

// From 0 to 11.
static inline int above_tonic(Key key, int pitch)
{
    return wrap(pitch - pitch_class(key.tonic), OCTAVE);
}
