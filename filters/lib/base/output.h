// Output that arrives whole or not at all. A file is written under a passing name and then renamed,
// so a failure or a signal leaves the earlier one as it was. What went to a file on standard output
// is taken back. Pipes, devices and /dev/fd/N are written as they are, and links are followed.
#pragma once

#include "base/text.h"

// How to know an earlier result of the same kind, the only file that may be replaced. Set one.
typedef struct {
    const char *header;         // a table's column names, between spaces
    bool (*is_own)(Text start); // is shown the file's first 64 KB
} OutputKind;

// Fails unless the path can be written and holds nothing, or such a result. Call it before the
// work.
void check_output(const char *path, OutputKind kind);
// Whether writing to `output` would replace the file that `other` names or will name.
bool output_replaces(const char *output, const char *other);

typedef struct Output Output;

// A NULL path is standard output. Every failure ends the program; a closed pipe does so quietly.
Output *output_open(const char *path);
void output_write(Output *output, Text bytes);
// Puts the file in its place.
void output_close(Output *output);
// Also closes standard output, so that the next stage need not wait for this program to end.
void output_close_for_good(Output *output);

// Opens, writes and closes.
void write_whole(const char *path, Text bytes);

// Gives a pipe a large buffer, so that the stages at its ends wake each other less often.
void widen_pipe(int descriptor);
