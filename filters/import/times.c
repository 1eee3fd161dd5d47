#include "import/times.h"

#include "base/memory.h"

#include <math.h>
#include <stdlib.h>
#include <time.h>

enum { LONGEST_TIME = 127 };

// Each take_...() moves the cursor, a pointer into a string, past what it accepts.
typedef const char *Cursor;

static bool take(Cursor *at, char wanted)
{
    bool found = **at == wanted;
    *at += found;
    return found;
}

static inline bool take_word(Cursor *at, const char *word)
{
    bool found = (**at | ' ') == word[0] && strncasecmp(*at, word, strlen(word)) == 0;
    *at += found ? strlen(word) : 0;
    return found;
}

static void take_spaces(Cursor *at)
{
    while (take(at, ' ')) {
    }
}

static inline bool take_digits(Cursor *at, int least, int most, int *value)
{
    int count = 0;
    for (*value = 0; count < most && is_digit(**at); count++)
        *value = *value * 10 + (*(*at)++ - '0');
    return count >= least;
}

// The milliseconds of a fraction of a second, or 0 if there is none.
static int take_fraction(Cursor *at)
{
    int milliseconds = 0;
    if ((**at == '.' || **at == ',') && is_digit((*at)[1]))
        for (int worth = 100; is_digit(*++*at); worth /= 10)
            milliseconds += worth * (**at - '0');
    return milliseconds;
}

// False if the calendar has no such day. timegm() would accept one, and takes a lock.
static bool start_of_day(int year, int month, int day, int64_t *time)
{
    static const int days_before[] = {0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334, 365};
    enum { DAYS_FROM_YEAR_1_TO_1970 = 719162 };
    if (year < 1000 || year > 9999 || month < 1 || month > 12)
        return false;
    bool is_leap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
    int past = year - 1;
    int days = past * 365 + past / 4 - past / 100 + past / 400 + days_before[month - 1] +
               (is_leap && month > 2) + day - 1;
    *time = (int64_t)(days - DAYS_FROM_YEAR_1_TO_1970) * DAY;
    return day >= 1 && day <= days_before[month] - days_before[month - 1] + (is_leap && month == 2);
}

// 2024-03-09, 2024/3/9, 2024.03.09 or 20240309.
static bool take_year_first(Cursor *at, int64_t *time)
{
    int year = 0, month = 0, day = 0;
    if (!take_digits(at, 4, 4, &year))
        return false;
    char mark = **at;
    bool is_marked = take(at, '-') || take(at, '/') || take(at, '.');
    int least = is_marked ? 1 : 2;
    return take_digits(at, least, 2, &month) && (!is_marked || take(at, mark)) &&
           take_digits(at, least, 2, &day) && !is_digit(**at) &&
           start_of_day(year, month, day, time);
}

static bool take_date(Cursor *at, int64_t *time)
{
    static const char *const formats[] = {"%d.%m.%Y", "%d %b %Y",     "%d-%b-%Y",     "%b %d, %Y",
                                          "%b %d %Y", "%a, %d %b %Y", "%a, %b %d, %Y"};
    Cursor start = *at;
    if (take_year_first(at, time))
        return true;
    for (size_t i = 0; i < LENGTH(formats); i++) {
        struct tm date = {0};
        *at = strptime(start, formats[i], &date);
        if (*at && !is_digit(**at))
            return start_of_day(date.tm_year + 1900, date.tm_mon + 1, date.tm_mday, time);
    }
    return false;
}

// 9:05, 09:05:30.25, 090530 or 9:05 PM.
static bool take_clock(Cursor *at, int64_t *time)
{
    int hour = 0, minute = 0, second = 0;
    if (!take_digits(at, 1, 2, &hour))
        return false;
    take(at, ':');
    if (!take_digits(at, 2, 2, &minute))
        return false;
    if (take(at, ':') || is_digit(**at)) {
        if (!take_digits(at, 2, 2, &second))
            return false;
        *time += take_fraction(at);
    }
    take_spaces(at);
    bool is_afternoon = take_word(at, "pm");
    if (is_afternoon || take_word(at, "am")) {
        if (hour < 1 || hour > 12)
            return false;
        hour = hour % 12 + 12 * is_afternoon;
    }
    *time += (int64_t)hour * HOUR + (int64_t)minute * MINUTE + (int64_t)second * SECOND;
    return minute < 60 && second <= 60 && (hour < 24 || (hour == 24 && minute + second == 0));
}

// Z, UTC, GMT, +02, -0530, +05:30 or nothing.
static bool take_zone(Cursor *at, int64_t *time)
{
    take_spaces(at);
    if (!take_word(at, "z") && !take_word(at, "utc"))
        take_word(at, "gmt");
    int64_t sign = take(at, '+') ? 1 : take(at, '-') ? -1 : 0;
    int hours = 0, minutes = 0;
    if (sign && !take_digits(at, 1, 2, &hours))
        return false;
    if (sign && (take(at, ':') || is_digit(**at)) && !take_digits(at, 2, 2, &minutes))
        return false;
    *time -= sign * (hours * 60 + minutes) * MINUTE;
    return hours < 24 && minutes < 60;
}

static bool parse_calendar_time(Cursor at, int64_t *time)
{
    if (!take_date(&at, time))
        return false;
    if (*at == '\0')
        return true;
    if (!take_word(&at, "t"))
        take(&at, ',');
    take_spaces(&at);
    return take_clock(&at, time) && (!*at || take_zone(&at, time)) && !*at;
}

// Seconds, or from 2001 on also milliseconds or microseconds. The lengths in between are those of
// 202403090905 and the like, and five digits with a fraction are a spreadsheet's count of days.
static bool parse_unix_time(Cursor at, int64_t *time)
{
    int digits = 0;
    int64_t whole = 0;
    for (; digits < 17 && is_digit(*at); digits++)
        whole = whole * 10 + (*at++ - '0');
    int fraction = take_fraction(&at);
    if (*at != '\0' || digits == 0 || (digits == 5 && fraction))
        return false;
    *time = digits <= 10 ? whole * SECOND + fraction : digits == 13 ? whole : whole / 1000;
    return digits <= 10 || digits == 13 || digits == 16;
}

static bool parse_by_format(Cursor at, const char *format, int64_t *time)
{
    struct tm fields = {.tm_year = 72, .tm_mday = 1}; // a leap year, for formats without one
    at = strptime(at, format, &fields);
    if (!at || !start_of_day(fields.tm_year + 1900, fields.tm_mon + 1, fields.tm_mday, time))
        return false;
    *time +=
        ((fields.tm_hour * 60L + fields.tm_min) * 60 + fields.tm_sec - fields.tm_gmtoff) * SECOND +
        take_fraction(&at);
    return take_zone(&at, time) && *at == '\0';
}

bool parse_time(Text text, const char *format, int64_t *time)
{
    char string[LONGEST_TIME + 1];
    if (text.length == 0 || text.length > LONGEST_TIME || text_has(text, '\0'))
        return false;
    memcpy(string, text.bytes, text.length);
    string[text.length] = '\0';
    if (format)
        return parse_by_format(string, format, time);
    if (text.length == 8 && parse_calendar_time(string, time))
        return true;
    return parse_unix_time(string, time) || parse_calendar_time(string, time);
}

bool parse_duration(const char *text, int64_t *duration)
{
    static const char *const units[] = {"s", "m", "min", "h", "d"};
    static const double seconds[] = {1, 60, 60, 3600, 86400};
    char *unit = NULL;
    double count = strtod(text, &unit);
    for (size_t i = 0; i < LENGTH(units); i++)
        if (unit > text && strcmp(unit, units[i]) == 0 && count >= 0 && count < 1e9) {
            *duration = llround(count * seconds[i]) * SECOND;
            return true;
        }
    return false;
}

void add_time(Buffer *out, int64_t time)
{
    time_t seconds = whole_periods(time, SECOND);
    struct tm fields = {0};
    gmtime_r(&seconds, &fields);
    out->length += strftime(buffer_room(out, LONGEST_TIME), LONGEST_TIME, "%FT%TZ", &fields);
}
