// Names for pieces whose titles may repeat.
#pragma once

#include "base/names.h"

// Starts as {.names = ...}.
typedef struct {
    Names *names;
    size_t *repeats; // by name: how many later pieces have had it as their title
    size_t capacity;
} PieceNames;

// Adds the title, with " #2" and so on if it is taken, and returns the new name's id.
uint32_t add_piece_name(PieceNames *taken, Text title);
