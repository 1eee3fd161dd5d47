// Labels as tables: `item category`, in any of the forms of docs/labels.md.
#pragma once

#include "data/labels.h"
#include "sniff/reading.h"

// The labels of these items, or of every item in the file if `items` is NULL. Says on stderr how
// many match. That none does, or that no category has min_size items, is an error.
Labels read_labels(const char *path, Reading how, const Names *items, size_t min_size);
// The same for labels that only put items in groups, of which there may be any number.
Labels read_groups(const char *path, Reading how, const Names *items, size_t min_size);
