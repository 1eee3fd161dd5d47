// Numbers as text, independent of the locale.
#pragma once

#include "base/text.h"

#include <stdint.h>

// The most that a format function touches.
enum { NUMBER_BYTES = 48 };

// A finite decimal number and nothing else; `point` is '.' or ','.
bool parse_number(Text text, char point, double *value);
// Digits and nothing else.
bool parse_count(Text text, uint64_t *value);
// NA, NaN, an empty cell and the like.
bool is_undefined(Text text);

// Each writes at `out`, without a NUL, and returns the end.
char *format_count(char *out, uint64_t value);
// Few digits that read back as the same double; NA if it is not finite.
char *format_number(char *out, double value);
// With at most 15 decimals.
char *format_rounded(char *out, double value, int decimals);
