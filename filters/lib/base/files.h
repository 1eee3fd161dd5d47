// The files that a program reads, from operands that may be folders.
#pragma once

#include "base/text.h"

typedef struct {
    char **paths;
    size_t count;
} Files;

// Each folder among the operands stands for the files below it whose names match `wanted`, shell
// patterns separated by spaces, in any letter case and with or without .gz. They come in natural
// order (2 before 10). A file that is named twice is listed once.
Files find_files(const char *const *operands, size_t count, const char *wanted);

// Whether both exist and are one file, perhaps through links.
bool is_same_file(const char *a, const char *b);

// The file's name without its folder and extension.
Text file_stem(const char *path);
// The same in UTF-8, as the name of a list; anything else is an error.
Text file_title(const char *path);
