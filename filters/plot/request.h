// What the user asks of a figure.
#pragma once

#include "base/names.h"
#include "sniff/reading.h"

enum { MAX_NUMBER = 100, MAX_PANELS = 12 };

typedef struct {
    const char *input;
    bool is_input_named;
    const char *title;
    Strings items, categories;
    size_t number;
    double centre; // NAN if not given
    double level;  // of the intervals; NAN if not given
    const char *quantity;
    const char *labels, *core, *popularity, *stats, *intervals, *fit; // files, or NULL
    Reading reading, label_reading, side_reading;
    const Names *(*titles_of)(const Names *ids); // what items are called, numbered as the ids are
} Request;
