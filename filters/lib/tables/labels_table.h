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

// One label a row: the form that is read back exactly.
#define EXACT_LABELS_HEADER "item category provenance"
void write_label(Writer *out, Text item, Text category, const char *provenance);
// With the header. Only the categories that are kept, or all if that is NULL.
void write_labels(Writer *out, const Labels *labels, const bool *is_kept, const char *provenance);
// Writes what read_labels() gives.
void write_exact_labels(Writer *out, const char *path, Reading how, const Names *items,
                        size_t min_size);
