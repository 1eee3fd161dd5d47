// A name taken apart into what two spellings of it must share, and what either may leave out.
#pragma once

#include "base/text.h"

#include <stdint.h>

// Starts as {0}, and may be used for one name after another.
typedef struct {
    Buffer key; // the name proper, without case, accents, punctuation or a number's padding
    uint64_t key_hash;
    // Hashes, or 0 where the name has no such part.
    uint64_t article; // an English one, in front or after a last comma
    uint64_t year;    // in brackets at the end
    uint64_t aside;   // other brackets beside the year: `Seven (a.k.a. Se7en) (1995)`
    Buffer simple;    // room to work in
} NameParts;

// What follows a byte that is not UTF-8 is ignored.
void take_apart(NameParts *parts, Text name);
void parts_free(NameParts *parts);
