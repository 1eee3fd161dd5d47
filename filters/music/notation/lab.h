// .lab files: lines of `start end label`, in seconds, for chords or for keys.
#pragma once

#include "music/notation/document.h"
#include "music/theory/piece.h"

// Whether the lines from here on are those of one.
bool is_lab(Place place);

// Adds each line's chord, or a rest where it has none. A key file is refused, naming that option.
void read_lab(Document *document, Names *labels, Piece *piece, const char *key_option);

// Gives each event of a sorted piece the key at its middle or, where the file names none there,
// the nearest. Returns false if the file names no key at all, or has a problem.
bool apply_key_file(Document *keys, Piece *piece);
