// What the seeded property tests share. Each is run as `check-NAME SEED` in a scratch folder.
#pragma once

#include "base/memory.h"
#include "base/messages.h"
#include "base/random.h"
#include "base/unicode.h"

#include <stdlib.h>

#define REQUIRE(condition, round)                                                                  \
    ((condition) ? (void)0 : fail_at(__FILE__, __LINE__, "in round %d, not %s", round, #condition))

#define PICK(random, array) (array)[random_below(random, LENGTH(array))]

static inline Random seeded(int argc, char **argv)
{
    quiet = true;
    return random_stream(strtoull(argv[argc - 1], NULL, 10), 0);
}

// A new name in normal form, made of what troubles readers of tables.
static inline char *awkward_name(Random *random)
{
    static const char *const pieces[] = {
        "a",      "b",      "Z",
        "\"",     "\"",     "\"\"",
        ",",      ", ",     ";",
        "|",      "::",     " ",
        "\\",     "#",      "'",
        "=",      "0",      "12",
        ".0",     "-",      "NA",
        "\u00e9", "\u2019", "\u97f3",
        "[",      "]",      "\\\"",
        "x",      "y",      "item",
        "list",   "Total",  "a name of more than thirty-two bytes"};
    Buffer name = {0};
    for (size_t count = 1 + random_below(random, 5); count > 0; count--)
        buffer_add(&name, text_of(PICK(random, pieces)));
    char *normal = normal_name(buffer_text(&name));
    free(name.bytes);
    if (*normal)
        return normal;
    free(normal);
    return awkward_name(random);
}
