// Pitch classes, and note names as places on the line of fifths.
#pragma once

enum { OCTAVE = 12, LETTERS = 7, MIDDLE_C = 60, HIGHEST_PITCH = 127, NO_PITCH = -1 };

// A note name or an interval, in fifths above C: F is -1, G is 1, and a sharp adds 7. Unlike a
// pitch class, it keeps F# and Gb apart.
typedef int Fifths;

enum { SHARP = 7, MOST_FLAT = -15, MOST_SHARP = 19 }; // Fbb to B##

// The remainder that is never negative.
static inline int wrap(int value, int period)
{
    return (value % period + period) % period;
}

static inline int pitch_class(Fifths name)
{
    return wrap(name * 7, OCTAVE);
}

// Of the names for this many semitones, the one nearest to C: from Db (-5) to F# (6).
static inline Fifths plainest_name(int semitones)
{
    return wrap(semitones * 7 + 5, OCTAVE) - 5;
}

// Letters count from C, as 0, to B, as 6. So do the steps of an interval.
static inline Fifths natural_name(int letter)
{
    return wrap(letter * 2 + 1, LETTERS) - 1;
}

static inline int letter_of(Fifths name)
{
    return wrap(name * 4, LETTERS);
}

// Negative for flats.
static inline int sharps_of(Fifths name)
{
    return (name - natural_name(letter_of(name))) / SHARP;
}
