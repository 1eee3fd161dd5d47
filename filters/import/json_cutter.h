// Cuts JSON text into its top-level values and parses each, so that only one is in memory at a
// time.
#pragma once

#include "import/json_parser.h"

typedef struct {
    JsonDocument document; // starts with the file and the line
    Buffer *text;          // scratch space, which starts empty
    size_t line;           // starts as the document's
    JsonVisitor *parse;
    void *part;
    bool is_between_tokens; // certainly outside any string
} JsonCutter;

// A NUL and 15 more readable bytes must follow the block.
void json_cutter_add(JsonCutter *cutter, Text block);
// Parses the last value.
void json_cutter_end(JsonCutter *cutter);

// Where the last line starts that opens a value just after another has closed; 0 if none does.
size_t json_last_value_start(Text text);
