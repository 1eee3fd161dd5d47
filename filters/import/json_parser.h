// simdjson's On-Demand parser, for C. A value is read once, from front to back; what nobody asks
// for is skipped without being decoded.
#pragma once

#include "base/text.h"

enum { JSON_PADDING = 64 };

// The text of one object or array. JSON_PADDING zero bytes follow it.
typedef struct JsonDocument {
    const char *file; // for messages, with the line on which the text starts
    size_t line;
    Text text;
    // Ends the program with a message about a place in the text, which may be NULL.
    void (*fail)(const struct JsonDocument *document, const char *place, const char *reason);
} JsonDocument;

typedef struct JsonValue JsonValue;
typedef enum { JSON_OBJECT, JSON_ARRAY, JSON_SCALAR } JsonKind;

// The key is empty except in an object.
typedef void JsonVisitor(void *context, Text key, JsonValue *value);

// Texts that come from the document stay valid until this thread parses another.
void json_parse(const JsonDocument *document, JsonVisitor *visit, void *context);

JsonKind json_kind(JsonValue *value);
// Visits the members of an object or the elements of an array, if the value is of that kind.
void json_each(JsonValue *value, JsonKind kind, JsonVisitor *visit, void *context);
// A string without its escapes, or a number, true, false or an array as it is written. Empty for
// null, Python's NaN and objects.
Text json_text(JsonValue *value);

// Fails with the file and line of the value.
__attribute__((noreturn)) void json_refuse(JsonValue *value, const char *reason);
