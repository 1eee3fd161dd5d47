#include "import/film_titles.h"

#include "names/matcher.h"

#include <stdlib.h>

char *film_key(Text title, Text year)
{
    char *name = name_key(title);
    char *key = format_string("%.*s %s", (int)year.length, year.bytes, name);
    free(name);
    return key;
}

// Moves what stands in the last brackets of the title to *inside.
static bool take_brackets(Text *title, Text *inside)
{
    const char *open = text_find_last(*title, '(');
    if (!open || open == title->bytes || title->bytes[title->length - 1] != ')')
        return false;
    *inside = text_trim(text_between(open + 1, title->bytes + title->length - 1));
    *title = text_trim(text_between(title->bytes, open));
    return true;
}

static void add_key(Names *keys, Text title, Text year)
{
    if (text_starts_with(title, "a.k.a. "))
        title = (Text){title.bytes + 7, title.length - 7};
    char *key = film_key(title, year);
    names_add(keys, text_of(key));
    free(key);
}

Names *movielens_keys(Text title)
{
    Names *keys = names_new();
    Text year, other;
    if (!take_brackets(&title, &year))
        return keys;
    Text main_name = title;
    while (take_brackets(&main_name, &other)) {
    }
    add_key(keys, main_name, year);
    add_key(keys, title, year);
    while (take_brackets(&title, &other))
        add_key(keys, other, year);
    return keys;
}
