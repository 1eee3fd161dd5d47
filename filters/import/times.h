// Times and durations as text. Both are held in milliseconds, times since 1970 in UTC.
#pragma once

#include "base/text.h"

#include <stdint.h>

enum { SECOND = 1000, MINUTE = 60 * SECOND, HOUR = 60 * MINUTE, DAY = 24 * HOUR };

// Reads by a strptime() format, or if that is NULL, any form that can mean only one time: ISO 8601,
// Unix time, and dates with dots or a month's name. A time without a zone is taken as UTC.
bool parse_time(Text text, const char *format, int64_t *time);

// A number and a unit, such as 30m or 1.5h, rounded to seconds.
bool parse_duration(const char *text, int64_t *duration);

// Appends ISO 8601, to the second.
void add_time(Buffer *out, int64_t time);

// Rounds down, for times before 1970 too.
static inline int64_t whole_periods(int64_t time, int64_t period)
{
    return time / period - (time % period < 0);
}
