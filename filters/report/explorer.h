// What the search box, the map and the details know.
#pragma once

#include "report/outline.h"
#include "report/words.h"

// From an expanded outline's @search and the lines that add to it; nothing without its matrix.
void add_explorer_data(Buffer *html, const Outline *outline, const Words *words);
