#include "tsv/numbers.h"

#include "base/memory.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

// Numbers of ordinary size are converted exactly in 128-bit integers, several times as fast as
// strtod() and snprintf(), which take the rest. No program sets a locale, so both use a point.

typedef unsigned __int128 Wide;

enum { MOST_DIGITS = 19, MOST_FIVES = 27 };

#define SEVEN_POWERS(x) (x), 5 * (x), 25 * (x), 125 * (x), 625 * (x), 3125 * (x), 15625 * (x)
#define FIVE_TO_7 UINT64_C(78125)

static const uint64_t five_to[MOST_FIVES + 1] = {SEVEN_POWERS(UINT64_C(1)), SEVEN_POWERS(FIVE_TO_7),
                                                 SEVEN_POWERS(FIVE_TO_7 *FIVE_TO_7),
                                                 SEVEN_POWERS(FIVE_TO_7 *FIVE_TO_7 *FIVE_TO_7)};

static uint64_t ten_to(int power)
{
    return five_to[power] << power;
}

static double two_to(int power)
{
    uint64_t bits = (uint64_t)(1023 + power) << 52;
    double value = 0;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static const char *take_digits(const char *at, const char *end, uint64_t *value)
{
    uint64_t total = *value;
    for (; at < end && *at >= '0' && *at <= '9'; at++)
        total = total * 10 + (uint64_t)(*at - '0');
    *value = total;
    return at;
}

bool parse_count(Text text, uint64_t *value)
{
    const char *end = text.bytes + text.length;
    *value = 0;
    if (text.length == 0 || take_digits(text.bytes, end, value) != end)
        return false;
    return text.length <= MOST_DIGITS || (text.length == MOST_DIGITS + 1 &&
                                          text_compare(text, text_of("18446744073709551615")) <= 0);
}

// digits / 10^decimals, correctly rounded.
static double divide_exactly(uint64_t digits, int decimals)
{
    if (digits == 0 || (digits < UINT64_C(1) << 53 && decimals <= MOST_DIGITS))
        return digits ? (double)digits / (double)ten_to(decimals) : 0;
    // A quotient of 62 or 63 bits, whose last bit tells the rounding that there was a remainder.
    uint64_t divisor = five_to[decimals];
    int shift = 62 + __builtin_clzll(digits) - __builtin_clzll(divisor);
    if (shift < 0)
        return (double)digits;
    Wide dividend = (Wide)digits << shift;
    uint64_t quotient = (uint64_t)(dividend / divisor);
    quotient |= (Wide)quotient * divisor != dividend;
    return (double)(int64_t)quotient * two_to(-shift - decimals);
}

static double convert_slowly(Text text, char point)
{
    char *copy = text_copy(text), *mark = strchr(copy, point);
    if (mark)
        *mark = '.';
    double value = strtod(copy, NULL);
    free(copy);
    return value;
}

bool parse_number(Text text, char point, double *value)
{
    const char *end = text.bytes + text.length;
    bool negative = text.length > 0 && text.bytes[0] == '-';
    const char *first = text.bytes + (negative || (text.length > 0 && text.bytes[0] == '+'));

    uint64_t digits = 0, exponent = 0;
    const char *at = take_digits(first, end, &digits);
    ptrdiff_t count = at - first, decimals = 0;
    if (at < end && *at == point) {
        const char *fraction = at + 1;
        at = take_digits(fraction, end, &digits);
        decimals = at - fraction;
        count += decimals;
    }
    if (count == 0)
        return false;
    for (; count > MOST_DIGITS && (*first == '0' || *first == point); first++)
        count -= *first == '0';

    if (at < end && (*at == 'e' || *at == 'E')) {
        bool smaller = ++at < end && *at == '-';
        at += smaller || (at < end && *at == '+');
        if (!parse_count(text_between(at, end), &exponent))
            return false;
        decimals += (smaller ? 1 : -1) * (ptrdiff_t)MIN(exponent, UINT32_MAX);
    } else if (at < end) {
        return false;
    }

    if (count > MOST_DIGITS || decimals < 0 || decimals > MOST_FIVES)
        *value = convert_slowly(text, point);
    else
        *value = (negative ? -1 : 1) * divide_exactly(digits, (int)decimals);
    return isfinite(*value);
}

bool is_number(Text text)
{
    double value = 0;
    return parse_number(text, '.', &value) || parse_number(text, ',', &value);
}

Text without_zero_decimals(Text text)
{
    size_t end = text.length;
    while (end > 0 && text.bytes[end - 1] == '0')
        end--;
    uint64_t whole = 0;
    bool has_them = end > 0 && end < text.length && text.bytes[end - 1] == '.' &&
                    parse_count((Text){text.bytes, end - 1}, &whole);
    return (Text){text.bytes, has_them ? end - 1 : text.length};
}

static bool spells_nothing(Text text, int (*compare)(const char *, const char *, size_t))
{
    enum { LONGEST = 4 };
    static const char spellings[][LONGEST + 1] = {"",     "NA",   "NaN",  "nan",  "N/A",  "n/a",
                                                  "#N/A", "<NA>", "null", "NULL", "None", "\\N"};
    for (size_t i = 0; text.length <= LONGEST && i < LENGTH(spellings); i++)
        if (text.length == strlen(spellings[i]) &&
            compare(text.bytes, spellings[i], text.length) == 0)
            return true;
    return false;
}

bool is_undefined(Text text)
{
    return spells_nothing(text, strncasecmp);
}

bool is_missing(Text text)
{
    return spells_nothing(text, strncmp);
}

enum { EIGHT_DIGITS = 100000000 };

// A byte for each of eight digits, without a branch: the lanes of a word are split into halves of
// four digits, of two and of one. Each product and shift is an exact division by 100 or 10 there.
static inline uint64_t digit_lanes(uint64_t value)
{
    uint64_t lanes = value / 10000 | value % 10000 << 32;
    uint64_t high = (lanes * 10486 >> 20) & 0x0000007f0000007fU;
    lanes = (lanes - 100 * high) << 16 | high;
    high = (lanes * 103 >> 10) & 0x000f000f000f000fU;
    return (lanes - 10 * high) << 8 | high;
}

static inline char *put_last_lanes(char *out, uint64_t lanes, int count)
{
    lanes = (lanes | 0x3030303030303030U) >> 8 * (8 - count);
    return (char *)memcpy(out, &lanes, sizeof lanes) + count;
}

// Exactly `count` digits, with leading zeros.
static char *format_digits(char *out, uint64_t value, int count)
{
    if (count <= 8)
        return put_last_lanes(out, digit_lanes(value), count);
    out = format_digits(out, value / EIGHT_DIGITS, count - 8);
    return put_last_lanes(out, digit_lanes(value % EIGHT_DIGITS), 8);
}

char *format_count(char *out, uint64_t value)
{
    if (value >= EIGHT_DIGITS)
        return format_digits(format_count(out, value / EIGHT_DIGITS), value % EIGHT_DIGITS, 8);
    uint64_t lanes = digit_lanes(value);
    return put_last_lanes(out, lanes, 8 - __builtin_ctzll(lanes | UINT64_C(1) << 56) / 8);
}

// digits / 10^decimals, without trailing zeros.
static char *format_decimal(char *out, bool negative, uint64_t digits, int decimals)
{
    for (; decimals > 0 && digits % 10 == 0; decimals--)
        digits /= 10;
    if (negative && digits)
        *out++ = '-';
    uint64_t whole =
        decimals <= MOST_DIGITS && digits >= ten_to(decimals) ? digits / ten_to(decimals) : 0;
    out = format_count(out, whole);
    if (decimals == 0)
        return out;
    *out++ = '.';
    return format_digits(out, whole ? digits - whole * ten_to(decimals) : digits, decimals);
}

static char *format_slowly(char *out, double value)
{
    int length = 0;
    for (int digits = 15; digits <= 17; digits++) {
        length = snprintf(out, NUMBER_BYTES, "%.*g", digits, value);
        if (strtod(out, NULL) == value)
            break;
    }
    return out + length;
}

char *format_number(char *out, double value)
{
    double size = fabs(value);
    if (!isfinite(value))
        return (char *)memcpy(out, (char[]){'N', 'A'}, 2) + 2;
    if (size < 1e15 && size == (double)(int64_t)size)
        return format_decimal(out, value < 0, (uint64_t)size, 0);
    if (size < 1e-9 || size >= 1e14)
        return format_slowly(out, value);

    // size = mantissa / 2^shift. Try more and more decimals, from 15 significant digits on, until
    // the rounded value lies less than half a step of the mantissa away.
    uint64_t bits = 0, implicit = UINT64_C(1) << 52;
    memcpy(&bits, &size, sizeof bits);
    uint64_t mantissa = (bits & (implicit - 1)) | implicit;
    int shift = 1075 - (int)(bits >> 52);
    for (int decimals = ((shift - 53) * 1233 + 15 * 4096) >> 12;; decimals++) {
        int dropped = shift - decimals;
        Wide exact = (Wide)mantissa * five_to[decimals];
        Wide digits = (exact + ((Wide)1 << (dropped - 1))) >> dropped, back = digits << dropped;
        // Below a power of two the steps are half as wide.
        Wide error = back > exact ? back - exact : (exact - back) << (mantissa == implicit);
        if (2 * error < five_to[decimals])
            return format_decimal(out, value < 0, (uint64_t)digits, decimals);
    }
}

char *format_rounded(char *out, double value, int decimals)
{
    double scaled = fabs(value) * (double)ten_to(decimals);
    if (!(scaled < 0x1p52))
        return format_number(out, value);
    return format_decimal(out, value < 0, (uint64_t)llrint(scaled), decimals);
}
