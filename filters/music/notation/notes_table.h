// Pieces as tables.
#pragma once

#include "music/theory/piece.h"
#include "sniff/reading.h"
#include "tsv/writer.h"

#define NOTES_HEADER "piece onset duration pitch chord tonic mode"

// Pieces come in the order of their first rows, each sorted by onset. A name that an earlier file
// has is another piece. Keys that are not given are estimated.
Repertoire read_notes(const char *const *paths, size_t count, Reading how);

void write_notes(Writer *writer, Text name, const Piece *piece);
