// Text after which NAME_PADDING more bytes can be read. It is handled in pieces of a fixed size,
// because a branch on the length of a name or a number is rarely predicted.
#pragma once

#include "base/text.h"

#include <assert.h>
#include <stdint.h>
#ifdef __SSE2__
#include <emmintrin.h>
#endif

static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "text is read as little-endian words");

enum { NAME_PADDING = 32 };

typedef char Bytes __attribute__((vector_size(16)));
typedef signed char Matches __attribute__((vector_size(16)));

static inline uint64_t load_word(const char *at)
{
    uint64_t word = 0;
    memcpy(&word, at, sizeof word);
    return word;
}

static inline Bytes load_bytes(const char *at)
{
    Bytes bytes;
    memcpy(&bytes, at, sizeof bytes);
    return bytes;
}

// One bit for each byte of a comparison.
static inline uint64_t match_bits(Matches matches)
{
#ifdef __SSE2__
    return (uint32_t)_mm_movemask_epi8((__m128i)matches);
#else
    uint64_t half[2];
    memcpy(half, &matches, sizeof half);
    const uint64_t tops = 0x8080808080808080U, gather = 0x0002040810204081U;
    return ((half[0] & tops) * gather >> 56) | ((half[1] & tops) * gather >> 56) << 8;
#endif
}

// Equal if the first byte that differs lies past their end.
static inline bool padded_equal(Text a, Text b)
{
    if (a.length > NAME_PADDING)
        return text_equal(a, b);
    uint64_t same = match_bits(load_bytes(a.bytes) == load_bytes(b.bytes)) |
                    match_bits(load_bytes(a.bytes + 16) == load_bytes(b.bytes + 16)) << 16;
    return a.length == b.length && (size_t)__builtin_ctzll(~same) >= a.length;
}

static inline bool padded_holds(Text text, char byte)
{
    if (text.length > NAME_PADDING)
        return memchr(text.bytes, byte, text.length) != NULL;
    uint64_t found = match_bits(load_bytes(text.bytes) == byte) |
                     match_bits(load_bytes(text.bytes + 16) == byte) << 16;
    return found & ((UINT64_C(1) << text.length) - 1);
}

// One to eight characters in the high bytes of a word.
static inline uint64_t short_word(Text padded)
{
    return load_word(padded.bytes) << (8 * (8 - padded.length) & 63);
}

// The same as digit values, with zeros before them.
static inline uint64_t digit_bytes(Text padded)
{
    return (load_word(padded.bytes) ^ 0x3030303030303030U) << (8 * (8 - padded.length) & 63);
}

// Not 0 if a byte is above 9.
static inline uint64_t above_nine(uint64_t bytes)
{
    return (bytes | (bytes + 0x0606060606060606U)) & 0xf0f0f0f0f0f0f0f0U;
}

// The first product adds ten times each digit to the next, and the second a hundred times the first
// pair to the last. Neither sum can carry out of its bytes.
static inline uint32_t four_digits_value(uint32_t bytes)
{
    return ((bytes * (10 << 8 | 1) >> 8) & 0x00ff00ff) * (100 << 16 | 1) >> 16;
}

static inline uint32_t digits_value(uint64_t bytes)
{
    return four_digits_value((uint32_t)bytes) * 10000 + four_digits_value((uint32_t)(bytes >> 32));
}

// Reads one to eight digits.
static inline bool short_count(Text padded, uint64_t *count)
{
    uint64_t bytes = digit_bytes(padded);
    *count = digits_value(bytes);
    return padded.length - 1 < 8 && !above_nine(bytes);
}

// Whether an id is a number that can stand for it. `010` is not `10`, so it is not.
static inline bool is_plain_number(Text padded, uint64_t *number)
{
    return short_count(padded, number) && (padded.bytes[0] != '0' || padded.length == 1);
}
