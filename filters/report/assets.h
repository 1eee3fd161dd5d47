// The style sheets and the script's modules, which every page carries inside it.
#pragma once

#include "base/text.h"

// scripts/report.mk makes these from web/.
extern const char page_style[], page_script[];

void add_style(Buffer *html);
// The modules joined into one, so their top-level names must differ.
void add_script(Buffer *html);
