#include "base/pattern.h"

#include "base/memory.h"
#include "base/messages.h"

#include <stdlib.h>

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

struct Pattern {
    pcre2_code *code;
    pcre2_match_data *match;
    Text subject;
};

typedef struct {
    PCRE2_UCHAR text[256];
} Reason;

static Reason reason_for(int error)
{
    Reason reason = {{0}};
    pcre2_get_error_message(error, reason.text, sizeof reason.text);
    return reason;
}

Pattern *pattern_new(const char *source)
{
    int error = 0;
    PCRE2_SIZE offset = 0;
    // \C could end a group in the middle of a character.
    pcre2_code *code =
        pcre2_compile((PCRE2_SPTR)source, PCRE2_ZERO_TERMINATED,
                      PCRE2_UTF | PCRE2_UCP | PCRE2_NEVER_BACKSLASH_C, &error, &offset, NULL);
    if (!code)
        fail_usage("pattern '%s': %s, at byte %zu; write \\ before a sign that stands for itself",
                   source, reason_for(error).text, (size_t)offset);
    pcre2_jit_compile(code, PCRE2_JIT_COMPLETE); // where this fails, PCRE2 interprets

    Pattern *pattern = allocate(1, sizeof *pattern);
    pattern->code = code;
    pattern->match = pcre2_match_data_create_from_pattern(code, NULL);
    if (!pattern->match)
        fail("out of memory");
    return pattern;
}

void pattern_free(Pattern *pattern)
{
    pcre2_match_data_free(pattern->match);
    pcre2_code_free(pattern->code);
    free(pattern);
}

static int match(Pattern *pattern, uint32_t options)
{
    return pcre2_match(pattern->code, (PCRE2_SPTR)pattern->subject.bytes, pattern->subject.length,
                       0, options | PCRE2_NO_UTF_CHECK, pattern->match, NULL);
}

bool pattern_matches(Pattern *pattern, Text text)
{
    pattern->subject = text.bytes ? text : text_of("");
    int result = match(pattern, 0);
    if (result == PCRE2_ERROR_JIT_STACKLIMIT)
        result = match(pattern, PCRE2_NO_JIT);
    if (result < 0 && result != PCRE2_ERROR_NOMATCH)
        fail("cannot match '%.*s': %s; simplify the pattern", SHOWN(text), reason_for(result).text);
    return result >= 0;
}

static uint32_t pattern_count(const Pattern *pattern, uint32_t what)
{
    uint32_t count = 0;
    pcre2_pattern_info(pattern->code, what, &count);
    return count;
}

size_t pattern_groups(const Pattern *pattern)
{
    return pattern_count(pattern, PCRE2_INFO_CAPTURECOUNT);
}

const char *pattern_group_name(const Pattern *pattern, size_t group)
{
    // Each entry is a group's number in two bytes, the high one first, and then its name.
    PCRE2_SPTR entry = NULL;
    pcre2_pattern_info(pattern->code, PCRE2_INFO_NAMETABLE, &entry);
    for (uint32_t left = pattern_count(pattern, PCRE2_INFO_NAMECOUNT); left > 0; left--) {
        if ((size_t)(entry[0] << 8 | entry[1]) == group)
            return (const char *)entry + 2;
        entry += pattern_count(pattern, PCRE2_INFO_NAMEENTRYSIZE);
    }
    return NULL;
}

Text pattern_group(const Pattern *pattern, size_t group)
{
    const PCRE2_SIZE *span = pcre2_get_ovector_pointer(pattern->match) + 2 * group;
    if (span[0] == PCRE2_UNSET || span[1] < span[0])
        return text_of("");
    return (Text){pattern->subject.bytes + span[0], span[1] - span[0]};
}
