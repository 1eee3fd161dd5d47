// Tables that pick out items within categories, such as kin-top's.
#pragma once

#include "sniff/reading.h"

typedef struct {
    const char *item, *category; // these live until the program ends
    double rank, value;          // NAN where the table has no such column
} Choice;

typedef struct {
    Choice *of; // in file order; free() it
    size_t count;
} Choices;

Choices read_choices(const char *path, Reading how);
