// Resampled runs as tables: matrices, in a file each or one after another.
#pragma once

#include "learned/bootstrap/intervals.h"
#include "sniff/reading.h"

// Within a file, a new run starts at each header. These may differ in order, not in width.
// The estimate's path may be NULL.
Runs read_runs(const char *const *paths, size_t count, const char *estimate_path, Reading how);
