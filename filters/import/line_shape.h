// What a file of one list a line holds besides items, as its first lines show.
#pragma once

#include "import/formats.h"
#include "import/line_blocks.h"

typedef struct {
    Text separator;
    size_t header_line; // its number, or 0
    bool is_numbered;   // the first cell is the list's number or id
    bool is_padded;     // all lines are as wide, and nan and the like fill them up
    // For a column of True and False for each item: the header's cells. Otherwise NULL.
    char **items;
    size_t width;
} LineShape;

// The block starts after the lines that are skipped. What is assumed is said on stderr.
LineShape find_line_shape(LineBlock block, const ImportOptions *options);
void line_shape_free(LineShape *shape);

// A quantity counts as True.
typedef enum { NO_FLAG, FLAG_FALSE, FLAG_TRUE, FLAG_QUANTITY } Flag;
Flag flag_in(Text cell);
