// A file of chords or keys, line by line. What is wrong with it is kept and does not end the
// program, so that the other files of a folder can still be read.
#pragma once

#include "base/text.h"

// A copy is a bookmark, from which the same lines can be read again.
typedef struct {
    Text rest;
    size_t line; // the number of the one last returned
} Place;

typedef struct {
    const char *file; // for messages
    Buffer bytes;
    Place place;
    char *problem; // the first, with its file and line; or NULL
} Document;

Document document_open(const char *path, const char *encoding);
void document_close(Document *document);

// The next line, trimmed, that is neither blank nor a # comment.
bool next_content(Place *place, Text *line);

// Frees the message. Line 0 stands for the whole file.
void keep_problem(Document *document, size_t line, char *message);
#define document_problem(document, line, ...)                                                      \
    keep_problem(document, line, format_string(__VA_ARGS__))
// At the line last read.
#define line_problem(document, ...) document_problem(document, (document)->place.line, __VA_ARGS__)
