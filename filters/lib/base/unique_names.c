#include "base/unique_names.h"

#include "base/memory.h"

#include <stdlib.h>

uint32_t add_unique_name(UniqueNames *taken, Text title)
{
    size_t id = names_count(taken->names);
    taken->repeats = grow(taken->repeats, &taken->capacity, id + 1, sizeof *taken->repeats);
    taken->repeats[id] = 0;
    uint32_t first = names_add(taken->names, title);
    while (names_count(taken->names) == id) {
        char *name =
            format_string("%.*s #%zu", (int)title.length, title.bytes, ++taken->repeats[first] + 1);
        names_add(taken->names, text_of(name));
        free(name);
    }
    return (uint32_t)id;
}

void unique_names_free(UniqueNames *taken)
{
    names_free(taken->names);
    free(taken->repeats);
}
