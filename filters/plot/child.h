// Running another program to its end.
#pragma once

#include "base/text.h"

typedef struct {
    int start_error; // an errno if it could not be started, else 0
    bool succeeded;
    Buffer output, errors;
} Child;

// Looks for arguments[0] on PATH, with no shell.
Child run_child(char *const *arguments, Text input);

// All that an open file holds. It is then closed.
Buffer read_back(int file);

// The real path of the program that this name, such as argv[0], runs. NULL if none.
char *find_program(const char *name);
