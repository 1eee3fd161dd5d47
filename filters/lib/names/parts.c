#include "names/parts.h"

#include "base/memory.h"
#include "base/padded.h"
#include "base/random.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <utf8proc.h>

// What stands for a character in a simple spelling, or NULL if it stays. Only the accents of
// European scripts go: in kana and Indic scripts, a mark makes another letter.
static const char *simpler(utf8proc_int32_t character)
{
    static const struct {
        utf8proc_int32_t letter;
        const char *spelling;
    } unaccented[] = {{u'æ', "ae"}, {u'œ', "oe"}, {u'ø', "o"},  {u'ł', "l"},
                      {u'đ', "d"},  {u'ð', "d"},  {u'þ', "th"}, {u'ı', "i"}};
    for (size_t i = 0; i < LENGTH(unaccented); i++)
        if (character == unaccented[i].letter)
            return unaccented[i].spelling;
    if (character >= 0x300 && character <= 0x36f)
        return "";
    return character > 0x7f && utf8proc_category_string(character)[0] == 'P' ? "-" : NULL;
}

static void add_simplified(Buffer *simple, utf8proc_int32_t character)
{
    enum { LONGEST = 18 }; // what U+FDFA comes apart into
    utf8proc_int32_t pieces[LONGEST];
    utf8proc_ssize_t count = utf8proc_decompose_char(
        character, pieces, LONGEST,
        UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD | UTF8PROC_LUMP, NULL);
    for (utf8proc_ssize_t i = 0; i < MIN(count, LONGEST); i++) {
        utf8proc_uint8_t bytes[4];
        Text piece = {(char *)bytes, (size_t)utf8proc_encode_char(pieces[i], bytes)};
        const char *other = simpler(pieces[i]);
        buffer_add(simple, other ? text_of(other) : piece);
    }
}

// In lower case, without accents, and with ASCII for all punctuation.
static void simplify(Buffer *simple, Text name)
{
    simple->length = 0;
    for (const char *at = name.bytes, *end = at + name.length;;) {
        char *out = buffer_room(simple, (size_t)(end - at) + 1);
        for (; at < end && !(*at & 0x80); at++)
            *out++ = (char)(*at >= 'A' && *at <= 'Z' ? *at - 'A' + 'a' : *at);
        *out = '\0';
        simple->length = (size_t)(out - simple->bytes);
        utf8proc_int32_t character = 0;
        utf8proc_ssize_t size =
            utf8proc_iterate((const utf8proc_uint8_t *)at, end - at, &character);
        if (size <= 0)
            return;
        add_simplified(simple, character);
        at += size;
    }
}

// Moves the brackets that end a name to *taken, unless they are all of it.
static bool take_brackets(Text *name, const char pair[2], Text *taken)
{
    if (name->length == 0 || name->bytes[name->length - 1] != pair[1])
        return false;
    const char *open = text_find_last(*name, pair[0]);
    if (!open || open == name->bytes)
        return false;
    *taken = text_between(open, name->bytes + name->length);
    *name = text_trim(text_between(name->bytes, open));
    return true;
}

// Brackets are an aside only next to a year, as in a catalogue of films. Elsewhere they tell two
// things apart: `Nirvana (UK)`.
static Text take_year(NameParts *parts, Text name)
{
    Text rest = name, id = {0}, year, aside;
    take_brackets(&rest, "[]", &id);
    if (!take_brackets(&rest, "()", &year) || year.length != strlen("(1999)") ||
        strspn(year.bytes + 1, "0123456789") != 4)
        return name;
    parts->year = hash_text(1, year);
    parts->aside = hash_text(0, id);
    while (take_brackets(&rest, "()", &aside))
        parts->aside = hash_text(parts->aside, aside);
    return rest;
}

static bool is_article(Text word, const char *words)
{
    return word.length <= 3 && text_is_among(word, words);
}

// `Part II`, `II` and `2` are one. Returns how many bytes at the start of the text are dealt with.
static size_t add_sequel(char **out, Text text)
{
    static const char *const numerals[] = {"ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x"};
    size_t start = text_starts_with(text, "part ") ? strlen("part ") : 0, end = start;
    while (end < text.length && (isalnum((unsigned char)text.bytes[end]) || text.bytes[end] & 0x80))
        end++;
    Text word = {text.bytes + start, end - start};
    for (size_t i = 0; i < LENGTH(numerals); i++) {
        if (text_is(word, numerals[i])) {
            *out += sprintf(*out, "%zu", i + 2);
            return end;
        }
    }
    return word.length > 0 && is_digit(word.bytes[0]) ? start : 0;
}

// Signs that tell names apart stay: C, C++ and C#; 15, 1.5 and -15.
static void add_letters(Buffer *key, Text text)
{
    char *out = buffer_room(key, strlen("and") * text.length + 1);
    for (const char *at = text.bytes, *end = at + text.length; at < end; at++) {
        bool in_number = at + 1 < end && is_digit(at[1]) && (at == text.bytes || is_digit(at[-1]));
        if (*at == '&')
            out = stpcpy(out, "and");
        else if ((*at >= 'a' && *at <= 'z') || is_digit(*at) || *at & 0x80 || in_number ||
                 *at == '+' || *at == '#')
            *out++ = *at;
        else if ((*at == ' ' || *at == '_') && at + 1 < end && strchr("ivxp", at[1]))
            at += add_sequel(&out, text_between(at + 1, end));
    }
    *out = '\0';
    key->length = (size_t)(out - key->bytes);
}

// Articles of other languages are words in English too (`Die Hard`), so they only move to the
// front.
static Text take_article(NameParts *parts, Text name)
{
    static const char english[] = "the a an";
    static const char others[] = "le la les l' il el los las der die das den un une i o";
    const char *comma = text_find_last(name, ',');
    Text last = comma ? text_trim(text_between(comma + 1, name.bytes + name.length)) : (Text){0};
    if (comma && is_article(last, english)) {
        parts->article = hash_text(1, last);
        return text_between(name.bytes, comma);
    }
    if (comma && is_article(last, others)) {
        add_letters(&parts->key, last);
        return text_between(name.bytes, comma);
    }
    Text rest = name, first = name;
    text_split(&rest, ' ', &first);
    if (rest.length == 0 || !is_article(first, english))
        return name;
    parts->article = hash_text(1, first);
    return rest;
}

// Spreadsheets turn the id 0120 into 120, and pandas turns that into 120.0.
static Text without_padding(Text name)
{
    size_t digits = strspn(name.bytes, "0123456789");
    if (digits == 0 || (digits < name.length && strcmp(name.bytes + digits, ".0") != 0))
        return name;
    size_t zeros = MIN(strspn(name.bytes, "0"), digits - 1);
    return (Text){name.bytes + zeros, digits - zeros};
}

// Eight bytes at a time, the last of them filled up with zeros.
static uint64_t hash_key(Buffer *key)
{
    memset(buffer_room(key, sizeof(uint64_t)), 0, sizeof(uint64_t));
    uint64_t hash = 0;
    for (size_t done = 0; done < key->length; done += sizeof(uint64_t))
        hash = mix_bits(hash ^ load_word(key->bytes + done));
    return hash;
}

void take_apart(NameParts *parts, Text name)
{
    simplify(&parts->simple, name);
    parts->key.length = 0;
    parts->article = parts->year = parts->aside = 0;
    Text proper =
        take_article(parts, take_year(parts, without_padding(buffer_text(&parts->simple))));
    add_letters(&parts->key, proper);
    if (parts->key.length == 0) // such as `!!!`
        buffer_add(&parts->key, proper);
    parts->key_hash = hash_key(&parts->key);
}

void parts_free(NameParts *parts)
{
    free(parts->key.bytes);
    free(parts->simple.bytes);
}
