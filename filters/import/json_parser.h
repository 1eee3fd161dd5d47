// simdjson's On-Demand parser, for C. A value is read once, from front to back; what nobody asks
// for is skipped without being decoded.
#pragma once

#include "base/text.h"

enum { JSON_PADDING = 64 };

// Objects or arrays, one after another. JSON_PADDING zero bytes follow, and parsing may change it.
typedef struct {
    const char *file; // for messages, with the line on which the text starts
    size_t line;
    Text text;
} JsonText;

typedef struct {
    const JsonText *source;
    const char *start; // '{' for an object, '[' for an array
    Text key;          // if it is a member of an object
    void *state;       // simdjson's
} JsonValue;

typedef void JsonVisitor(void *context, JsonValue *value);

// Visits each top-level value. Texts that come from one are padded, and valid until the next.
void json_parse(const JsonText *source, JsonVisitor *visit, void *context);

// Visits the members of an object or the elements of an array, if the value opens with `bracket`.
void json_each(JsonValue *value, char bracket, JsonVisitor *visit, void *context);
// A string without its escapes, or a number, true, false or an array as it is written. Empty for
// null, Python's NaN and objects.
Text json_text(JsonValue *value);

// Fails with the file and line of a place in the text.
__attribute__((noreturn)) void json_fail(const JsonText *source, const char *place,
                                         const char *reason);
