// Fuzzes the parsers of single values, each against a property that its result must have.
#include "process.h"

#include "base/memory.h"
#include "base/unicode.h"
#include "import/times.h"
#include "music/notation/chord_symbol.h"
#include "music/notation/harte.h"
#include "music/notation/spelling.h"
#include "names/matcher.h"
#include "tsv/numbers.h"

#include <math.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const char *bytes, size_t size);

static Text input;

static void check_written(double value)
{
    char text[NUMBER_BYTES];
    double again = 0;
    require(parse_number(text_between(text, format_number(text, value)), '.', &again) &&
                again == value,
            "a number reads back as the same double");
    for (int decimals = 0; decimals <= 15; decimals += 5)
        require(
            parse_number(text_between(text, format_rounded(text, value, decimals)), '.', &again) &&
                fabs(again - value) <= 0.5 * pow(10, -decimals) + 1e-15 * fabs(value),
            "a rounded number is near the number");
}

static void check_numbers(Text text)
{
    char *string = text_copy(text);
    double value = 0;
    if (parse_number(text, '.', &value)) {
        require(value == strtod(string, NULL), "a number has the value that strtod gives it");
        require(!is_undefined(text), "a number is not NA");
        check_written(value);
    }
    if (parse_number(text, ',', &value))
        require(isfinite(value), "a number is finite");
    uint64_t count = 0;
    if (parse_count(text, &count))
        require(count == strtoull(string, NULL, 10),
                "a count has the value that strtoull gives it");
    if (text.length == sizeof value &&
        isfinite(*(double *)memcpy(&value, text.bytes, sizeof value)))
        check_written(value);
}

// A first line of its own is the format.
static void check_times(Text text)
{
    int64_t time = 0, again = 0;
    if (parse_duration(text_copy(text), &time))
        require(time >= SECOND, "a duration is at least a second");

    const char *line_end = memchr(text.bytes, '\n', text.length);
    char *format = line_end ? text_copy(text_between(text.bytes, line_end)) : NULL;
    if (!parse_time(line_end ? text_between(line_end + 1, text.bytes + text.length) : text, format,
                    &time))
        return;
    Buffer written = {0};
    add_time(&written, time);
    if (time >= 0 && time < (int64_t)DAY * 365 * 8000)
        require(parse_time(buffer_text(&written), NULL, &again) && again / SECOND == time / SECOND,
                "a time reads back, to the second");
}

static void check_music(Text text)
{
    Key key = {0};
    Chord chord = {0};
    parse_key(text, &key);
    const char *label =
        read_chord_symbol(text, (Fifths)(text.length % 15 - 7), names_new(), &chord);
    require(!label || parse_harte(text_of(label), &chord), "a chord's label is in Harte's syntax");
}

static void check_names(Text text)
{
    if (!is_utf8(text))
        return;
    char *name = normal_name(text);
    require(strcmp(normal_name(text_of(name)), name) == 0, "a name in normal form stays as it is");
    char *key = name_key(text_of(name));
    require(is_utf8(text_of(key)), "a name's key is text");
}

static int check_all(int argc, char **argv)
{
    (void)argc, (void)argv;
    check_numbers(input);
    check_times(input);
    check_music(input);
    check_names(input);
    return 0;
}

int LLVMFuzzerTestOneInput(const char *bytes, size_t size)
{
    input = (Text){bytes, size};
    run_as_process(check_all, 0, NULL);
    return 0;
}
