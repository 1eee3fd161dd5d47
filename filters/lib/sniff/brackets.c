#include "sniff/brackets.h"

#include <stdlib.h>
#include <utf8proc.h>

enum { MAX_DEPTH = 16 };

static const char OPENING[] = "[{(", CLOSING[] = "]})";

typedef struct {
    const char *at, *end;
    Buffer word;
    PartVisitor *visit;
    void *context;
    bool has_only_numbers;
} Scanner;

static bool is_at(const Scanner *scanner, const char *bytes)
{
    return scanner->at < scanner->end && *scanner->at && strchr(bytes, *scanner->at);
}

static void skip(Scanner *scanner, const char *bytes)
{
    while (is_at(scanner, bytes))
        scanner->at++;
}

static int32_t scan_hex(Scanner *scanner, size_t digits)
{
    char number[9] = {0};
    for (size_t i = 0; i < digits && is_at(scanner, "0123456789abcdefABCDEF"); i++)
        number[i] = *scanner->at++;
    long value = strtol(number, NULL, 16);
    return strlen(number) == digits && value <= INT32_MAX ? (int32_t)value : -1;
}

// From the letter after a backslash: \xe9, \u00e9, \U0001f3b5, or JSON's \ud83c\udfb5.
static bool scan_code_point(Scanner *scanner)
{
    char letter = *scanner->at++;
    int32_t code = scan_hex(scanner, letter == 'x' ? 2 : letter == 'u' ? 4 : 8);
    if (code >= 0xd800 && code < 0xdc00 &&
        text_starts_with(text_between(scanner->at, scanner->end), "\\u")) {
        scanner->at += 2;
        int32_t low = scan_hex(scanner, 4);
        code =
            low >= 0xdc00 && low < 0xe000 ? 0x10000 + (code - 0xd800) * 0x400 + low - 0xdc00 : -1;
    }
    if (code <= 0 || !utf8proc_codepoint_valid(code))
        return false;
    utf8proc_uint8_t bytes[4];
    buffer_add(&scanner->word, (Text){(char *)bytes, (size_t)utf8proc_encode_char(code, bytes)});
    return true;
}

static bool scan_quoted(Scanner *scanner)
{
    const char quote = *scanner->at++;
    while (scanner->at < scanner->end && *scanner->at != quote) {
        bool is_escaped = *scanner->at == '\\' && scanner->at + 1 < scanner->end;
        scanner->at += is_escaped;
        if (is_escaped && is_at(scanner, "xuU")) {
            if (!scan_code_point(scanner))
                return false;
            continue;
        }
        buffer_add(&scanner->word,
                   (Text){is_escaped && is_at(scanner, "ntr") ? " " : scanner->at, 1});
        scanner->at++;
    }
    if (scanner->at == scanner->end)
        return false;
    scanner->at++;
    return true;
}

// A string, a number or a bare word, which ends at one of `stops`.
static bool scan_word(Scanner *scanner, const char *stops)
{
    scanner->word.length = 0;
    const char *start = scanner->at;
    scanner->at += is_at(scanner, "u"); // Python 2's u'...'
    if (is_at(scanner, "'\""))
        return scan_quoted(scanner);
    while (scanner->at < scanner->end && !is_at(scanner, stops) &&
           !(scanner->has_only_numbers && *scanner->at == ' '))
        scanner->at++;
    Text word = text_trim(text_between(start, scanner->at));
    buffer_add(&scanner->word, word);
    // NumPy prints dots for the middle of a long array.
    return word.length > 0 && !text_is(word, "...") && !text_starts_with(word, "... ");
}

static void visit_word(const Scanner *scanner)
{
    Text word = text_trim(buffer_text(&scanner->word));
    if (scanner->visit && word.length > 0)
        scanner->visit(scanner->context, word);
}

// From an opening bracket to the one that closes it. Commas are not required: NumPy prints none.
static bool scan_list(Scanner *scanner, bool is_wanted, size_t depth)
{
    char closing = CLOSING[strchr(OPENING, *scanner->at++) - OPENING];
    const char stops[] = {',', closing, closing == '}' ? ':' : '\0', '\0'};
    bool is_object = false, has_name = false, wants_next = is_wanted;
    for (skip(scanner, " "); !is_at(scanner, (char[]){closing, '\0'}); skip(scanner, ", ")) {
        bool is_list = is_at(scanner, OPENING);
        if (is_list ? depth == MAX_DEPTH || !scan_list(scanner, wants_next, depth + 1)
                    : !scan_word(scanner, stops))
            return false;
        skip(scanner, " ");
        if (!is_list && is_at(scanner, ":")) {
            scanner->at++;
            is_object = true;
            wants_next = is_wanted && text_is(buffer_text(&scanner->word), "name");
            has_name |= wants_next;
        } else if (!is_list && wants_next) {
            visit_word(scanner);
        }
    }
    scanner->at++;
    return has_name || !is_object || !is_wanted;
}

// R writes c("a", "b") and list("a"), Python frozenset({'a'}), and NumPy array(['a'],
// dtype=object).
static Text without_function(Text cell)
{
    size_t name = 0;
    while (name < cell.length && cell.bytes[name] >= 'a' && cell.bytes[name] <= 'z')
        name++;
    Text rest = {cell.bytes + name, cell.length - name};
    if (name == 0 || !text_starts_with(rest, "("))
        return cell;
    const char *inner = text_find_last(rest, ']');
    return text_starts_with(rest, "([") && inner ? text_between(rest.bytes + 1, inner + 1) : rest;
}

// How many whole numbers a cell such as [1 2] or (1, 2) holds; 0 if it holds anything else.
static size_t count_numbers(Text cell)
{
    size_t count = 0;
    for (size_t i = 1; i + 1 < cell.length; i++) {
        if (is_digit(cell.bytes[i]))
            count += !is_digit(cell.bytes[i - 1]);
        else if (cell.bytes[i] != ' ' && cell.bytes[i] != ',' &&
                 !text_holds((Text){cell.bytes + i - 1, 3}, ".."))
            return 0;
    }
    return count && strchr(OPENING, cell.bytes[0]) ? count : 0;
}

bool is_empty_list(Text cell)
{
    Text rest = without_function(cell);
    return rest.length <= 3 &&
           (text_is_among(rest, "[] {} ()") || (rest.bytes > cell.bytes && text_is(rest, "(0)")));
}

bool opens_list(Text cell)
{
    cell = without_function(cell);
    Scanner scanner = {cell.bytes, .end = cell.bytes + cell.length};
    // Round brackets also hold remarks: (no genres listed).
    return is_at(&scanner, "[{") || text_starts_with(cell, "('") || text_starts_with(cell, "(\"") ||
           text_starts_with(cell, "({") ||
           (is_at(&scanner, "(") && text_has(cell, ',') && count_numbers(cell));
}

bool is_whole_list(Text cell)
{
    if (!opens_list(cell))
        return false;
    // Two numbers in round brackets may as well be one place.
    size_t numbers = count_numbers(cell);
    return (numbers ? numbers > (cell.bytes[0] == '(' ? 2U : 1U)
                    : text_has(cell, ',') || text_has(cell, '\'') || text_has(cell, '"')) &&
           split_brackets(cell, NULL, NULL);
}

bool split_brackets(Text cell, PartVisitor *visit, void *context)
{
    cell = without_function(cell);
    Scanner scanner = {cell.bytes, cell.bytes + cell.length, .visit = visit, .context = context,
                       .has_only_numbers = count_numbers(cell) > 0};
    bool is_whole = scan_list(&scanner, true, 0) && scanner.at == scanner.end;
    free(scanner.word.bytes);
    return is_whole;
}
