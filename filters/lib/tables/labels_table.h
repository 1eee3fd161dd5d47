// Labels as tables: `item category`, in any of the forms of docs/labels.md.
#pragma once

#include "data/labels.h"
#include "sniff/reading.h"
#include "tsv/writer.h"

// The labels of these items, or of every item in the file if `items` is NULL. Says on stderr how
// many match. That none does, or that no category has min_size items, is an error.
Labels read_labels(const char *path, Reading how, const Names *items, size_t min_size);
// The same for labels that only put items in groups, of which there may be any number.
Labels read_groups(const char *path, Reading how, const Names *items, size_t min_size);

// Writes what read_labels() gives, one label a row, in the form that is read back exactly.
void write_exact_labels(Writer *out, const char *path, Reading how, const Names *items,
                        size_t min_size);
