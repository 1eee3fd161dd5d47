// Chord labels in the syntax of Harte, Sandler, Abdallah and Gómez (ISMIR 2005): A:min7/b3.
#pragma once

#include "base/text.h"
#include "music/theory/chord.h"

// A set of degrees from 1 to 13, each with two flats up to one sharp.
typedef uint64_t Degrees;

enum { HIGHEST_DEGREE = 13 };
#define DEGREE(number, sharps) (UINT64_C(1) << ((number)*4 + (sharps) + 2))

// "N", no chord, and "X", an unknown one, both give {0}.
bool parse_harte(Text label, Chord *chord);

// Appends the label with the fullest shorthand that fits. The bass is an interval above the root.
void spell_harte(Buffer *label, Fifths root, Degrees degrees, Fifths bass);
