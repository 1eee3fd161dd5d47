// Text after which NAME_PADDING more bytes can be read. It is hashed and compared in pieces of that
// size under a mask, because a branch on the length of a name is rarely predicted.
#pragma once

#include "base/text.h"

#include <stdint.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "text is read as little-endian words");

enum { NAME_PADDING = 32, PADDING_WORDS = NAME_PADDING / 8 };

static inline uint64_t load_word(const char *bytes, size_t index)
{
    uint64_t word = 0;
    memcpy(&word, bytes + 8 * index, sizeof word);
    return word;
}

// NAME_PADDING bytes of which the first `length` are set.
static inline const char *padding_mask(size_t length)
{
    static const uint64_t ones_then_zeros[2 * PADDING_WORDS] = {UINT64_MAX, UINT64_MAX, UINT64_MAX,
                                                                UINT64_MAX};
    return (const char *)ones_then_zeros + (length < NAME_PADDING ? NAME_PADDING - length : 0);
}

static inline bool padded_equal(Text a, Text b)
{
    if (a.length > NAME_PADDING)
        return text_equal(a, b);
    const char *mask = padding_mask(a.length);
    uint64_t difference = a.length ^ b.length;
    for (size_t i = 0; i < PADDING_WORDS; i++)
        difference |= (load_word(a.bytes, i) ^ load_word(b.bytes, i)) & load_word(mask, i);
    return difference == 0;
}
