// A file of chords or keys, line by line. What is wrong with it is kept and does not end the
// program, so that the other files of a folder can still be read.
#pragma once

#include "base/messages.h"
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

// Line 0 stands for the whole file.
PRINTF_LIKE(3) void document_problem(Document *document, size_t line, const char *format, ...);
