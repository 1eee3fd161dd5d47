// A whole page, from an outline and the files in the current folder.
#pragma once

#include "report/outline.h"

// A NULL title is the outline's own. That none of the outline's files is there is an error.
Buffer make_page(const Outline *written, const char *title, const char *caption);
