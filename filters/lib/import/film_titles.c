#include "import/film_titles.h"

#include "base/memory.h"
#include "base/messages.h"

#include <stdlib.h>
#include <strings.h>
#include <utf8proc.h>

static bool is_article(Text word, bool is_at_end)
{
    static const char *const english[] = {"the", "a", "an"};
    static const char *const others[] = {"le",  "la",  "les", "l'", "il",  "el", "los", "las",
                                         "der", "die", "das", "un", "une", "i",  "o",   "den"};
    const char *const *articles = is_at_end ? others : english;
    for (size_t i = 0; i < (is_at_end ? LENGTH(others) : LENGTH(english)); i++)
        if (strlen(articles[i]) == word.length &&
            strncasecmp(articles[i], word.bytes, word.length) == 0)
            return true;
    return false;
}

// Adds the letters and digits, in lower case and without accents; "&" counts as "and".
static void add_letters(Buffer *key, Text text)
{
    utf8proc_uint8_t *plain = NULL;
    utf8proc_ssize_t length =
        utf8proc_map((const utf8proc_uint8_t *)text.bytes, (utf8proc_ssize_t)text.length, &plain,
                     UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD | UTF8PROC_STRIPMARK |
                         UTF8PROC_LUMP);
    if (length < 0)
        fail("cannot compare the title '%.*s': %s", SHOWN(text), utf8proc_errmsg(length));
    for (const utf8proc_uint8_t *at = plain; at < plain + length; at++)
        if (*at == '&')
            buffer_add(key, text_of("and"));
        else if (*at >= 0x80 || (*at >= 'a' && *at <= 'z') || (*at >= '0' && *at <= '9'))
            buffer_add(key, (Text){(const char *)at, 1});
    free(plain);
}

// English articles are dropped. Others are words in English too ("Die Hard"), so they only move
// from the end to the front.
char *film_key(Text title, Text year)
{
    Buffer key = {0};
    buffer_add(&key, year);
    buffer_add(&key, text_of(" "));
    const char *comma = text_find_last(title, ',');
    Text last = text_trim(comma ? text_between(comma + 1, title.bytes + title.length) : title);
    Text rest = title, first = title;
    text_split(&rest, ' ', &first);
    if (comma && (is_article(last, false) || is_article(last, true))) {
        if (is_article(last, true))
            add_letters(&key, last);
        title = text_between(title.bytes, comma);
    } else if (rest.length && is_article(first, false)) {
        title = rest;
    }
    add_letters(&key, title);
    return key.bytes;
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
