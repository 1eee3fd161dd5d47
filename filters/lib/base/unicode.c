#include "base/unicode.h"

#include "base/messages.h"
#include "base/padded.h"

#include <stdlib.h>
#include <utf8proc.h>

size_t utf8_length(Text text)
{
    const utf8proc_uint8_t *at = (const utf8proc_uint8_t *)text.bytes;
    size_t done = 0;
    while (done < text.length) {
        // A fixed step through ASCII lets the processor run ahead of the comparisons.
        while (text.length - done > sizeof(Bytes) &&
               match_bits((Matches)load_bytes(text.bytes + done) > 0) == 0xffff)
            done += sizeof(Bytes);
        if (text.length - done > sizeof(Bytes)) { // past ASCII, and characters of two bytes
            Matches bytes = (Matches)load_bytes(text.bytes + done);
            uint64_t leads = match_bits((bytes > (signed char)0xc1) & (bytes < (signed char)0xe0));
            uint64_t tails =
                match_bits((Matches)load_bytes(text.bytes + done + 1) < (signed char)0xc0);
            uint64_t good = match_bits(bytes > 0) | (leads & tails) * 3;
            if ((good & 0xffff) == 0xffff) {
                done += sizeof(Bytes) + (good >> 16);
                continue;
            }
            done += (size_t)__builtin_ctzll(~good);
        }
        utf8proc_int32_t character = at[done];
        utf8proc_ssize_t size = 1;
        if (character >= 0x80)
            size = utf8proc_iterate(at + done, (utf8proc_ssize_t)(text.length - done), &character);
        if (size < 0 || character == 0) // NUL is valid, but the mark of UTF-16 and of binary files
            break;
        done += (size_t)size;
    }
    return done;
}

bool is_utf8(Text text)
{
    return utf8_length(text) == text.length;
}

bool is_plain_name(Text text)
{
    bool plain = text.length == 0 || (text.bytes[0] != ' ' && text.bytes[text.length - 1] != ' ');
    for (size_t i = 0; i < text.length; i++)
        plain &= text.bytes[i] >= ' ' && text.bytes[i] <= '~';
    return plain;
}

bool is_plain_latin_name(Text text)
{
    const unsigned char *byte = (const unsigned char *)text.bytes, *end = byte + text.length;
    for (; byte < end; byte++) {
        if (*byte >= ' ' && *byte <= '~')
            continue;
        if (*byte < 0xc3 || *byte > 0xcb || ++byte == end || (*byte & 0xc0) != 0x80)
            return false;
    }
    return text.length == 0 || (text.bytes[0] != ' ' && end[-1] != ' ');
}

static utf8proc_int32_t space_for_blank(utf8proc_int32_t character, void *unused)
{
    (void)unused;
    return character < ' ' || character == 0xa0 ? ' ' : character;
}

static char *map_name(Text text, utf8proc_option_t options)
{
    utf8proc_uint8_t *mapped = NULL;
    utf8proc_ssize_t length = utf8proc_map_custom(
        (const utf8proc_uint8_t *)text.bytes, (utf8proc_ssize_t)text.length, &mapped,
        UTF8PROC_STABLE | UTF8PROC_COMPOSE | options, space_for_blank, NULL);
    if (length < 0)
        fail("cannot read the name '%.*s': %s", SHOWN(text), utf8proc_errmsg(length));
    char *name = text_copy(text_trim((Text){(const char *)mapped, (size_t)length}));
    free(mapped);
    return name;
}

char *normal_name(Text text)
{
    return is_plain_latin_name(text) ? text_copy(text) : map_name(text, 0);
}

char *folded_name(Text text)
{
    char *name = is_plain_name(text)
                     ? text_copy(text)
                     : map_name(text, UTF8PROC_CASEFOLD | UTF8PROC_COMPAT | UTF8PROC_LUMP);
    char *end = name;
    for (; *end; end++)
        *end = (char)(*end >= 'A' && *end <= 'Z' ? *end - 'A' + 'a' : *end);
    if (end - name > 1 && end[-1] == '.')
        end[-1] = '\0';
    return name;
}
