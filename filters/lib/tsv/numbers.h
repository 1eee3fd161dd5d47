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
// With a decimal point or comma.
bool is_number(Text text);
// `12` for `12.0`; any other text as it is.
Text without_zero_decimals(Text text);
// NA, NaN, an empty cell and the like.
bool is_undefined(Text text);
// The same for names, in just the spellings that programs write: `Nan` is somebody.
bool is_missing(Text text);

// Each writes at `out`, without a NUL, and returns the end.
char *format_count(char *out, uint64_t value);
// Few digits that read back as the same double; NA if it is not finite.
char *format_number(char *out, double value);
// With at most 15 decimals.
char *format_rounded(char *out, double value, int decimals);
