// What the user asks of a figure.
#pragma once

#include "base/names.h"
#include "sniff/reading.h"

enum { MAX_NUMBER = 100, MAX_PANELS = 12, MOST_CURVES = 24, USUAL_NUMBER = 20, USUAL_PANELS = 6 };

typedef struct {
    const char *input;
    bool is_input_named;
    Strings items, categories;
    size_t number; // 0 if not given
    double centre; // NAN if not given
    double level;  // of the intervals; NAN if not given
    const char *quantity;
    const char *labels, *core, *popularity, *stats, *intervals, *fit; // files, or NULL
    Reading reading, label_reading, side_reading;
    const Names *(*titles_of)(const Names *ids); // what items are called, numbered as the ids are
} Request;

static inline size_t number_or(const Request *request, size_t usual)
{
    return request->number ? request->number : usual;
}
