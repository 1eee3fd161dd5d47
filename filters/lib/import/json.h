// JSON, through jq.
#pragma once

#include "base/files.h"

// Takes the rows that the filter made of one file: lines of cells, separated by tabs.
typedef void JsonVisitor(void *context, const char *file, Text rows);

// Runs a jq filter, which gives arrays of plain values, on every JSON value of each file. Files run
// in parallel, and are visited one at a time and in order. A file that is not JSON is an error.
void visit_json(Files files, const char *encoding, const char *filter, JsonVisitor *visit,
                void *context);

// Moves the next cell of a row into `cell`, without its escapes and trimmed. Empty at the end.
Text next_json_cell(Text *row, Buffer *cell);
