// The key of a piece that does not state one.
#pragma once

#include "music/theory/piece.h"

// Gives the events that have no key the major or minor key that fits them best. The piece must be
// sorted. Returns whether any note or chord needed one.
bool fill_in_key(Piece *piece);
