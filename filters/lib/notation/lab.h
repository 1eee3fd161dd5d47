// .lab files: lines of `start end label`, in seconds, for chords or for keys.
#pragma once

#include "music/piece.h"
#include "tsv/lines.h"

// Whether a file that opens with this line is one.
bool is_lab_line(Text line);
// Column names, which some put first.
bool is_lab_header(Text line);

// Adds the line's chord, or a rest where it has none.
void read_lab_line(const Lines *lines, Text line, Names *labels, Piece *piece);

// Gives each event of a sorted piece the key at its middle or, where the file names none there,
// the nearest. Returns false if the file names no key at all.
bool apply_key_file(const char *path, const char *encoding, Piece *piece);
