#include "music/theory/chord.h"

static bool has(unsigned tones, int semitones)
{
    return tones >> semitones & 1;
}

Triad triad_of(unsigned tones)
{
    // The major third comes first, because beside it a minor third is a sharp ninth.
    if (has(tones, 4))
        return has(tones, 8) && !has(tones, 7) ? AUGMENTED_TRIAD : MAJOR_TRIAD;
    if (has(tones, 3))
        return has(tones, 6) && !has(tones, 7) ? DIMINISHED_TRIAD : MINOR_TRIAD;
    return OPEN_TRIAD;
}

Triad diatonic_triad(Key key, Fifths root)
{
    // By fifths, a scale's roots carry three major triads, three minor and one diminished.
    int place = wrap(root - key.tonic + (key.mode - LYDIAN), OCTAVE);
    return place < 3    ? MAJOR_TRIAD
           : place < 6  ? MINOR_TRIAD
           : place == 6 ? DIMINISHED_TRIAD
                        : NO_CHORD;
}

Triad triad_in_key(Chord chord, Key key)
{
    if (chord.triad != OPEN_TRIAD)
        return chord.triad;
    Triad diatonic = diatonic_triad(key, chord.root);
    return diatonic == MINOR_TRIAD || diatonic == DIMINISHED_TRIAD ? MINOR_TRIAD : MAJOR_TRIAD;
}
