// The figures and downloads that a page carries, as far as it has room.
#pragma once

#include "report/outline.h"

// Each takes from *room the bytes that it adds, and only links to a file that does not fit.
void add_figures(Buffer *html, const Line *line, size_t *room);
// Of this line and the @files that follow it, each file once.
void add_downloads(Buffer *html, const Line *line, size_t *room);
