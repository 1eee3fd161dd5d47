// Runs an outline's loops, and fills in its cells and words.
#pragma once

#include "names/words.h"
#include "report/outline.h"

// The lines as the page shows them, each with its `html`. Of a loop, only the @each line itself and
// what it made remain, and the one LINE_END is the last line. `words` ends as the last @words
// leaves it.
Outline expand_outline(const Outline *outline, Words *words);
