#include "tsv/breaks.h"

#include "base/padded.h"
#include "base/threads.h"

typedef uint64_t Words __attribute__((vector_size(sizeof(Bytes))));

INLINED Findings list_breaks(Text text, char mark, size_t separator_length, int32_t *breaks)
{
    Findings found = {0};
    Words quotes = {0}, returns = {0};
    for (size_t offset = 0; offset < text.length; offset += 64) {
        uint64_t bits = 0;
        Matches line_feeds = {0};
#pragma GCC unroll 4
        for (size_t part = 0; part < 64; part += sizeof(Bytes)) {
            const char *at = text.bytes + offset + part;
            Bytes bytes = load_bytes(at);
            Matches separators = (bytes == mark) & (load_bytes(at + separator_length - 1) == mark);
            bits |= match_bits(separators | (bytes == '\n') | (bytes == '\r')) << part;
            line_feeds -= bytes == '\n';
            returns |= (Words)(bytes == '\r');
            quotes |= (Words)(bytes == '"');
        }
        Words half = (Words)line_feeds;
        // The product adds up the bytes in its top one; they sum to at most 64.
        found.line_feeds += (half[0] + half[1]) * 0x0101010101010101U >> 56;

        // Several at a time whether or not there are as many, which spares a branch for each.
        int32_t *out = breaks + found.breaks;
        found.breaks += (size_t)__builtin_popcountll(bits);
        do {
#pragma GCC unroll 9
            for (int i = 0; i < 9; i++, bits &= bits - 1)
                *out++ = (int32_t)offset + __builtin_ctzll(bits | UINT64_C(1) << 63);
        } while (bits);
    }
    found.has_quotes = quotes[0] | quotes[1];
    found.has_returns = returns[0] | returns[1];
    return found;
}

VECTORISED static Findings list_any_breaks(const Dialect *dialect, Text text, int32_t *breaks)
{
    return dialect->separator_length == 1 ? list_breaks(text, dialect->separator, 1, breaks)
                                          : list_breaks(text, dialect->separator, 2, breaks);
}

Findings find_breaks_portably(const Dialect *dialect, Text text, int32_t *breaks)
{
    return list_any_breaks(dialect, text, breaks);
}

#ifdef __x86_64__
#include <immintrin.h>

// One instruction packs the positions of the bytes that match, so the time hardly depends on how
// many there are.
__attribute__((target("avx512bw,avx512vbmi2,popcnt"))) static Findings
compress_breaks(const Dialect *dialect, Text text, int32_t *breaks)
{
    uint8_t positions[64], packed[64];
    for (size_t i = 0; i < sizeof positions; i++)
        positions[i] = (uint8_t)i;
    const __m512i all = _mm512_loadu_si512(positions), mark = _mm512_set1_epi8(dialect->separator);
    const size_t last = dialect->separator_length - 1;
    Findings found = {0};
    uint64_t any_quotes = 0, any_returns = 0;
    for (size_t offset = 0; offset < text.length; offset += 64) {
        __m512i bytes = _mm512_loadu_si512(text.bytes + offset);
        uint64_t separators = _mm512_cmpeq_epi8_mask(bytes, mark);
        if (last)
            separators &= _mm512_cmpeq_epi8_mask(_mm512_loadu_si512(text.bytes + offset + 1), mark);
        uint64_t line_feeds = _mm512_cmpeq_epi8_mask(bytes, _mm512_set1_epi8('\n'));
        uint64_t returns = _mm512_cmpeq_epi8_mask(bytes, _mm512_set1_epi8('\r'));
        uint64_t bits = separators | line_feeds | returns;
        any_quotes |= _mm512_cmpeq_epi8_mask(bytes, _mm512_set1_epi8('"'));
        any_returns |= returns;
        found.line_feeds += (size_t)__builtin_popcountll(line_feeds);

        _mm512_storeu_si512(packed, _mm512_maskz_compress_epi8(bits, all));
        size_t count = (size_t)__builtin_popcountll(bits), done = 0;
        do {
            __m512i wide = _mm512_cvtepu8_epi32(_mm_loadu_si128((const __m128i *)(packed + done)));
            _mm512_storeu_si512(breaks + found.breaks + done,
                                _mm512_add_epi32(wide, _mm512_set1_epi32((int)offset)));
        } while ((done += 16) < count);
        found.breaks += count;
    }
    found.has_quotes = any_quotes;
    found.has_returns = any_returns;
    return found;
}
#endif

Findings find_breaks(const Dialect *dialect, Text text, int32_t *breaks)
{
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx512vbmi2") && __builtin_cpu_supports("avx512bw"))
        return compress_breaks(dialect, text, breaks);
#endif
    return find_breaks_portably(dialect, text, breaks);
}
