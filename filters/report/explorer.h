// What the search box, the map and the details know.
#pragma once

#include "names/words.h"
#include "report/outline.h"

// From an expanded outline's @search and the lines that add to it; nothing without its matrix.
void add_explorer_data(Buffer *html, const Outline *outline, const Words *words);
