// Notes, modes and keys as text.
#pragma once

#include "music/notation/scanner.h"
#include "music/theory/key.h"

// The number of a letter from A to G in either case, as in music/pitch.h; else -1.
static inline int letter_number(char c)
{
    int from_a = (c | 0x20) - 'a';
    return from_a >= 0 && from_a < LETTERS ? (from_a + 5) % LETTERS : -1;
}

// A letter in either case, with up to two sharps or flats.
bool take_note_name(Scanner *in, Fifths *name);
// The same, or in Dutch: Fis, Bes, and Es and As, which Esus and Asus are not.
bool take_root(Scanner *in, Fifths *name);
// "m", "M", or three letters or more of a mode's name in any case; else NO_MODE.
Mode parse_mode(Text text);
// "E", "F#m", "Bb minor", "D:mixolydian" and the like.
bool parse_key(Text text, Key *key);

// Names past the double sharps and flats are respelled.
const char *note_name(Fifths name);
// Empty for NO_MODE.
const char *mode_name(Mode mode);
