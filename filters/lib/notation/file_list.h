// The files that a user names, where a folder stands for the files in it.
#pragma once

#include "base/text.h"

// Starts as {0}.
typedef struct {
    char **paths;
    size_t count, capacity;
} FileList;

// Adds a file or, in byte order, those at any depth in a folder that have one of the extensions
// (".lab .txt", in any case, perhaps before .gz) and are not hidden. To find none is an error.
void list_files(FileList *list, const char *path, const char *extensions);
void file_list_free(FileList *list);

// A file's name without its folders, .gz, or one of the extensions.
Text file_stem(const char *path, const char *extensions);
