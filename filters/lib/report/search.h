// What the search box knows, as JSON for search.js.
#pragma once

#include "data/matrix.h"
#include "report/outline.h"

void add_search_data(Buffer *html, const Matrix *matrix, const Line *line);
