#include "sniff/usual_names.h"

#include "base/memory.h"

#include <ctype.h>

enum { KEY_BYTES = 48 };

static bool ends_with(Text text, const char *ending)
{
    size_t length = strlen(ending);
    return text.length >= length && memcmp(text.bytes + text.length - length, ending, length) == 0;
}

Text untyped_name(Text name)
{
    static const char *const types[] = {":token", ":token_seq", ":float", ":float_seq"};
    for (size_t i = 0; i < LENGTH(types); i++)
        if (ends_with(name, types[i]))
            return text_trim((Text){name.bytes, name.length - strlen(types[i])});
    return name;
}

// Its letters and digits in lower case.
static Text name_key(Text name, char key[KEY_BYTES])
{
    name = untyped_name(name);
    size_t length = 0;
    for (size_t i = 0; i < name.length && length < KEY_BYTES; i++)
        if (isalnum((unsigned char)name.bytes[i]) || name.bytes[i] & 0x80)
            key[length++] = (char)tolower((unsigned char)name.bytes[i]);
    return (Text){key, length};
}

static bool fits(Text word, Text stem)
{
    size_t length = word.length - 1;
    if (word.bytes[length] == '*')
        return stem.length >= length && memcmp(stem.bytes, word.bytes, length) == 0;
    if (word.bytes[0] != '*')
        return text_equal(word, stem);
    return stem.length >= length &&
           memcmp(stem.bytes + stem.length - length, word.bytes + 1, length) == 0;
}

size_t usual_rank(const char *usual, Text name)
{
    static const char *const endings[] = {"", "s", "id", "ids", "name", "names", "uri"};
    char bytes[KEY_BYTES];
    Text key = name_key(name, bytes), rest = text_of(usual ? usual : ""), word;
    for (size_t rank = 0; text_split(&rest, ' ', &word); rank += LENGTH(endings)) {
        for (size_t ending = 0; word.length && ending < LENGTH(endings); ending++)
            if (ends_with(key, endings[ending]) &&
                fits(word, (Text){key.bytes, key.length - strlen(endings[ending])}))
                return rank + ending;
    }
    return UNUSUAL;
}

bool is_id_name(Text name)
{
    char bytes[KEY_BYTES];
    Text key = name_key(name, bytes);
    return ends_with(key, "id") || ends_with(key, "uri");
}
