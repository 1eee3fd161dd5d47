// Names for pieces and lists, whose titles may repeat.
#pragma once

#include "base/names.h"

// Starts as {.names = ...}.
typedef struct {
    Names *names;
    size_t *repeats; // by name: how many later ones have had it as their title
    size_t capacity;
} UniqueNames;

// Adds the title, with " #2" and so on if it is taken, and returns the new name's id.
uint32_t add_unique_name(UniqueNames *taken, Text title);
void unique_names_free(UniqueNames *taken);
