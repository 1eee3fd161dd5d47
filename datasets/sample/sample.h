// What the generators share. Each writes its files into the folder that is its one argument.
#pragma once

#include "base/memory.h"
#include "base/messages.h"
#include "base/random.h"

#include <math.h>
#include <stdio.h>

#define PICK(random, array) (array)[random_below(random, LENGTH(array))]

static inline FILE *start_file(const char *folder, const char *name, const char *head)
{
    FILE *file = fopen(format_string("%s/%s", folder, name), "w");
    if (!file)
        fail("cannot write %s; give the folder to write into", name);
    fputs(head, file);
    return file;
}

static inline void finish_file(FILE *file)
{
    if (ferror(file) || fclose(file) != 0)
        fail("cannot write the sample; is the disk full?");
}
