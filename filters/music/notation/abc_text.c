// ABC's escapes for the letters that ASCII lacks.
#include "base/memory.h"
#include "base/unicode.h"
#include "music/notation/abc_reader.h"

#include <stdlib.h>
#include <utf8proc.h>

// \'e and &eacute; both become e and a combining mark, which normal_name() then joins.
static const struct {
    char sign;
    const char *name, *mark;
} accents[] = {
    {'`', "grave;", "\u0300"}, {'\'', "acute;", "\u0301"}, {'^', "circ;", "\u0302"},
    {'~', "tilde;", "\u0303"}, {'u', "breve;", "\u0306"},  {'"', "uml;", "\u0308"},
    {'o', "ring;", "\u030a"},  {'H', "dblac;", "\u030b"},  {'v', "caron;", "\u030c"},
    {'c', "cedil;", "\u0327"}, {',', "cedil;", "\u0327"},
};

static const struct {
    const char *escapes, *text;
} others[] = {
    {"\\\\", "\\"},        {"\\%", "%"},          {"\\& &amp;", "&"},     {"&quot;", "\""},
    {"&lt;", "<"},         {"&gt;", ">"},         {"&apos;", "'"},        {"\\ss &szlig;", "ß"},
    {"\\AA", "Å"},         {"\\aa", "å"},         {"\\/O &Oslash;", "Ø"}, {"\\/o &oslash;", "ø"},
    {"\\AE &AElig;", "Æ"}, {"\\ae &aelig;", "æ"}, {"\\OE &OElig;", "Œ"},  {"\\oe &oelig;", "œ"},
    {"\\DH &ETH;", "Ð"},   {"\\dh &eth;", "ð"},   {"\\TH &THORN;", "Þ"},  {"\\th &thorn;", "þ"},
};

// \u00e9
static bool take_code_point(Scanner *in, Buffer *out)
{
    enum { DIGITS = 4 };
    char digits[DIGITS + 1] = {0};
    for (size_t i = 0; i < DIGITS; i++)
        digits[i] = peek_at(in, 2 + i);
    if (strspn(digits, "0123456789abcdefABCDEF") < DIGITS)
        return false;
    utf8proc_int32_t code = (utf8proc_int32_t)strtol(digits, NULL, 16);
    if (!utf8proc_codepoint_valid(code) || !take_string(in, "\\u"))
        return false;
    in->at += DIGITS;
    utf8proc_uint8_t bytes[4];
    buffer_add(out, (Text){(char *)bytes, (size_t)utf8proc_encode_char(code, bytes)});
    return true;
}

static bool take_accented(Scanner *in, Buffer *out)
{
    bool is_entity = peek(in) == '&';
    size_t place = is_entity ? 1 : 2;
    if (!is_letter(peek_at(in, place)))
        return false;
    for (size_t i = 0; i < LENGTH(accents); i++) {
        Scanner after = {in->at + place + 1, in->end};
        if (is_entity ? take_string(&after, accents[i].name) : peek_at(in, 1) == accents[i].sign) {
            buffer_add(out, (Text){in->at + place, 1});
            buffer_add(out, text_of(accents[i].mark));
            *in = after;
            return true;
        }
    }
    return false;
}

static bool take_escape(Scanner *in, Buffer *out)
{
    if (!is_one_of(peek(in), "\\&"))
        return false;
    for (size_t i = 0; i < LENGTH(others); i++)
        if (take_any(in, others[i].escapes)) {
            buffer_add(out, text_of(others[i].text));
            return true;
        }
    return take_code_point(in, out) || take_accented(in, out);
}

char *abc_text(Text text)
{
    Buffer decoded = {0};
    for (Scanner in = scan(text); !at_end(&in);)
        if (!take_escape(&in, &decoded))
            buffer_add(&decoded, (Text){in.at++, 1});
    char *normal = normal_name(buffer_text(&decoded));
    free(decoded.bytes);
    return normal;
}
