// The colours and shapes of categories, by their rank in size.
#pragma once

#include <stddef.h>
#include <stdint.h>

// 0xTTRRGGBB, where TT is the transparency.
typedef uint32_t Colour;

enum {
    PALETTE_SIZE = 12,
    INK = 0x222222,
    WHITE = 0xffffff,
    DARK_GREY = 0x707070,
    GREY = 0xaaaaaa,
    PALE_GREY = 0xdadada,
    WARM = 0xc8553d,
    COOL = 0x3a76af,
    SLATE = 0x66788a,
};

// The positive ones are gnuplot's point types.
typedef enum {
    SHAPE_DASHES = -2,
    SHAPE_LINE = -1,
    SHAPE_STAR = 3,
    SHAPE_SQUARE = 5,
    SHAPE_RING = 6,
    SHAPE_CIRCLE = 7,
    SHAPE_TRIANGLE = 9,
    SHAPE_DIAMOND = 13,
} Shape;

// Grey from PALETTE_SIZE on.
Colour category_colour(size_t rank);
Shape category_shape(size_t rank);
// A step on a scale from pale (0) to dark (1), for what is not a category.
Colour scale_colour(double position);
