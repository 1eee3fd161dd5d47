// Resampled runs as tables: matrices, in a file each or one after another.
#pragma once

#include "sniff/reading.h"
#include "suggest/intervals.h"

// Within a file, a new run starts at each header. These may differ in order, not in width.
Runs read_runs(const char *const *paths, size_t count, Reading how);
