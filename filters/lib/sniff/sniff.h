// Works out from the head of a file, once, how the reader is to read it (docs/tables.md).
#pragma once

#include "sniff/layout.h"
#include "sniff/reading.h"

// Says on stderr what it assumed, and fails where the head leaves a doubt. `file` is for that.
Schema sniff(const char *file, Text text, bool is_whole_file, Reading how, const Layout *layout);
