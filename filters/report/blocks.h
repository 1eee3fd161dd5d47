// One line of an expanded outline as HTML.
#pragma once

#include "report/outline.h"

// Adds nothing if the line's file is missing or has no rows, or if it is not one that shows by
// itself. Figures and downloads take their bytes from *room.
void add_block(Buffer *html, const Line *line, size_t *room);
