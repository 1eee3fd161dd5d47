// Chord symbols as musicians write them: Am7, F#dim, C/G, Bbmaj7(#11), N.C.
#pragma once

#include "base/names.h"
#include "music/theory/chord.h"

// Reads a symbol, or a Harte label. Returns its Harte label, kept in `labels`, or NULL if the text
// is neither. A symbol is first moved by the interval `shift`.
const char *read_chord_symbol(Text text, Fifths shift, Names *labels, Chord *chord);
