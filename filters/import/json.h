// Files of JSON: one value, or one after another as in JSON Lines.
#pragma once

#include "base/files.h"
#include "import/json_parser.h"

typedef struct {
    const char *sought; // for the message on files that hold none
    // What is made of one file starts as a copy of this.
    const void *blank_part;
    size_t part_size;
    // Gets the part and each of the file's values. Runs in parallel.
    JsonVisitor *parse;
    // Takes the parts, one at a time and in the order of the files. False if it holds nothing.
    bool (*keep)(void *context, const char *file, void *part);
    void *context;
    bool may_cut_files; // into several parts, so that a single file takes all threads
} JsonScan;

void scan_json(Files files, const char *encoding, JsonScan scan);

#define KEY(literal)                                                                               \
    {                                                                                              \
        literal, sizeof(literal) - 1                                                               \
    }

// Sets texts[i] to the json_text() of the object's member called keys[i], or to "" if there is
// none.
void json_pick(JsonValue *object, const Text *keys, size_t count, Text *texts);

// For a part that is lines of fields between tabs. Tabs and line breaks in a field become spaces.
void add_field(Buffer *lines, Text field);
void end_fields(Buffer *lines);
