// A table as part of a page.
#pragma once

#include "report/outline.h"

// Adds nothing if no row meets the line's condition.
void add_table(Buffer *html, const Line *line);
