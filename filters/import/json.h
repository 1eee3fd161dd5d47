// Files of JSON: one value, or one after another as in JSON Lines.
#pragma once

#include "base/files.h"
#include "import/json_parser.h"

typedef struct {
    const char *sought; // for the message on files that hold none
    // What is made of a file, or of a piece of one, starts as a copy of this.
    const void *blank_part;
    size_t part_size;
    // Gets the part and each top-level value. Runs in parallel.
    JsonVisitor *parse;
    // Takes the parts, one at a time and in the order of the input. False if it holds nothing.
    bool (*keep)(void *context, const char *file, void *part);
    void *context;
} JsonScan;

void scan_json(Files files, const char *encoding, JsonScan scan);

// A member that is wanted of an object. A list of them ends with {0}.
typedef struct JsonField {
    const char *key;
    size_t length;
    size_t slot;                   // where its text goes,
    const struct JsonField *inner; // or what is wanted of the object that it holds,
    JsonVisitor *each;             // or who gets the elements of its array
} JsonField;

#define KEY(literal) .key = (literal), .length = sizeof(literal) - 1

// Fills the slots that are still empty. An array stands for its first element that gives a text.
void json_pick(JsonValue *object, const JsonField *fields, Text *slots, void *context);
