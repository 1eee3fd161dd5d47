// For the inner loops of this folder, which run in single precision on eight values at a time.
#pragma once

#include "base/threads.h"

#include <stdint.h>
#include <string.h>

enum { LANES = 8 };

// In ISO C mode gcc fuses multiplying and adding only where it is asked to.
#ifdef __clang__
#define KERNEL VECTORISED
#else
#define KERNEL VECTORISED __attribute__((optimize("fp-contract=fast")))
#endif

// Runs the next statement on one thread, while the others take on its tasks if that is worthwhile.
// Hundreds of short parallel loops would each wait for every thread, which on a busy machine is
// far slower than using one; a loop of tasks waits only for the work.
#define WITH_HELPERS(is_worthwhile) PRAGMA(omp parallel if (is_worthwhile)) PRAGMA(omp single)
#define PRAGMA(words) _Pragma(#words)

typedef float Lanes __attribute__((vector_size(LANES * sizeof(float)), aligned(4), may_alias));
typedef int32_t LaneBits __attribute__((vector_size(sizeof(Lanes))));

// The eight floats from this address on.
#define LANES_AT(address) (*(Lanes *)(address))

INLINED uint32_t bits_of(float value)
{
    uint32_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

INLINED float float_of(uint32_t bits)
{
    float value = 0;
    memcpy(&value, &bits, sizeof value);
    return value;
}

// Unlike fminf(), which must mind NaN, this is one instruction.
INLINED float clamped(float value, float low, float high)
{
    value = value > low ? value : low;
    return value < high ? value : high;
}

static inline size_t round_up(size_t count, size_t multiple)
{
    return (count + multiple - 1) / multiple * multiple;
}
