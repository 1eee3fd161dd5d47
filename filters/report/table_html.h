// A table as part of a page.
#pragma once

#include "report/view.h"

void add_table(Buffer *html, const View *view, const Line *line);
