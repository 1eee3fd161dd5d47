// A whole page, from an outline and the files in the current folder.
#pragma once

#include "report/outline.h"

// Whether a file that starts so is a page that Kindred made.
bool is_own_page(Text start);

// A NULL title is the outline's own. That none of the outline's files is there is an error.
Buffer make_page(const Outline *written, const char *title, const char *caption);
