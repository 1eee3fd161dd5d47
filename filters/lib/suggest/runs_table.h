// Resampled runs as tables: matrices, in a file each or one after another.
#pragma once

#include "suggest/intervals.h"

// Within a file, a new run starts where an id repeats, or the header does in another order.
Runs read_runs(const char *const *paths, size_t count);
