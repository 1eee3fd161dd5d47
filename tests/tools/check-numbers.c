// check-numbers SEED: compares our conversions of numbers with the C library's.
#include "base/memory.h"
#include "base/random.h"
#include "tsv/numbers.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static void require(bool holds, const char *what, const char *text)
{
    if (!holds) {
        printf("%s: %s\n", what, text);
        exit(1);
    }
}

static void check_parsing(const char *text)
{
    double value = 0;
    require(parse_number(text_of(text), '.', &value) && value == strtod(text, NULL), "misread",
            text);
}

static void check_double(double value)
{
    char text[NUMBER_BYTES], longest[NUMBER_BYTES];
    *format_number(text, value) = '\0';
    require(strtod(text, NULL) == value, "does not read back", text);
    check_parsing(text);
    for (int digits = 1; digits <= 21; digits += 4) {
        snprintf(longest, sizeof longest, "%.*g", digits, value / 2);
        check_parsing(longest);
    }
}

static void check_count(uint64_t value)
{
    char text[NUMBER_BYTES], expected[NUMBER_BYTES];
    uint64_t back = 0;
    *format_count(text, value) = '\0';
    snprintf(expected, sizeof expected, "%" PRIu64, value);
    require(strcmp(text, expected) == 0, "misspelt", expected);
    require(parse_count(text_of(text), &back) && back == value, "misread", text);
}

int main(int argc, char **argv)
{
    Random random = random_stream(strtoull(argv[argc - 1], NULL, 10), 0);
    for (int power = -1074; power <= 1023; power++) {
        check_double(ldexp(1, power));
        check_double(nextafter(ldexp(1, power), 0));
    }
    for (int round = 0; round < 40000; round++) {
        check_double(0.5 + random_normal(&random) / 1000);
        check_double(random_normal(&random) * pow(10, 50 * random_uniform(&random) - 25));
        check_count(random_bits(&random) >> random_below(&random, 64));
    }
    static const char *const refused[] = {"",     "-",   ".",     "1e",  "1e+",
                                          "0x10", "1 2", "1e999", "inf", "1.2.3"};
    double value = 0;
    for (size_t i = 0; i < LENGTH(refused); i++)
        require(!parse_number(text_of(refused[i]), '.', &value), "accepted", refused[i]);
    return 0;
}
