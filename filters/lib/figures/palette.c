#include "figures/palette.h"

#include "base/memory.h"

#include <math.h>

// Five of Okabe and Ito's, and seven chosen to lie far from them and from each other under each
// kind of colour blindness (docs/figures.md).
static const Colour palette[PALETTE_SIZE] = {
    0x0072b2, 0xe69f00, 0x009e73, 0x990077, 0x56b4e9, 0xd55e00,
    0x112288, 0x55e6a0, 0xbb9955, 0x552233, 0xbb0033, 0x004400,
};

Colour category_colour(size_t rank)
{
    return rank < PALETTE_SIZE ? palette[rank] : GREY;
}

Shape category_shape(size_t rank)
{
    static const Shape shapes[] = {SHAPE_CIRCLE, SHAPE_TRIANGLE, SHAPE_SQUARE, SHAPE_DIAMOND};
    // The shift in each round keeps the closest colours on different shapes.
    return rank < PALETTE_SIZE ? shapes[(rank + rank / 4) % 4] : SHAPE_CIRCLE;
}

Colour scale_colour(double position)
{
    static const Colour stops[] = {0xf3f1c8, 0xa6d7b4, 0x4fb0bd, 0x2a72ad, 0x1f2f73};
    size_t last = LENGTH(stops) - 1;
    size_t below = MIN((size_t)(position * (double)last), last - 1);
    double part = position * (double)last - (double)below;
    Colour colour = 0;
    for (int shift = 0; shift < 24; shift += 8) {
        double from = stops[below] >> shift & 0xff, to = stops[below + 1] >> shift & 0xff;
        colour |= (Colour)lround(from + (to - from) * part) << shift;
    }
    return colour;
}
