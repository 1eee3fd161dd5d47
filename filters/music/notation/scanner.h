// Reading a line from left to right. Past its end, every character is NUL.
#pragma once

#include "base/text.h"

typedef struct {
    const char *at, *end;
} Scanner;

// Numbers stop growing here, which is past every limit, so they cannot overflow.
enum { HUGE_NUMBER = 10000000 };

static inline bool is_upper(char c)
{
    return c >= 'A' && c <= 'Z';
}

static inline bool is_lower(char c)
{
    return c >= 'a' && c <= 'z';
}

static inline bool is_letter(char c)
{
    return is_upper(c) || is_lower(c);
}

static inline bool is_one_of(char c, const char *set)
{
    return c != '\0' && strchr(set, c);
}

static inline Scanner scan(Text text)
{
    return (Scanner){text.bytes, text.bytes + text.length};
}

static inline bool at_end(const Scanner *in)
{
    return in->at == in->end;
}

static inline Text unread(const Scanner *in)
{
    return text_between(in->at, in->end);
}

static inline char peek_at(const Scanner *in, size_t ahead)
{
    return (char)(ahead < unread(in).length ? in->at[ahead] : '\0');
}

static inline char peek(const Scanner *in)
{
    return peek_at(in, 0);
}

// Each `take` moves on only if it finds what it is asked for.
static inline bool take(Scanner *in, char c)
{
    bool found = !at_end(in) && *in->at == c;
    in->at += found;
    return found;
}

static inline bool take_string(Scanner *in, const char *string)
{
    size_t length = strlen(string);
    bool found = length <= unread(in).length && memcmp(in->at, string, length) == 0;
    in->at += found ? length : 0;
    return found;
}

// The first that fits of several spellings, separated by spaces.
static inline bool take_any(Scanner *in, const char *spellings)
{
    for (const char *spelling = spellings; *spelling;) {
        size_t length = 0;
        while (spelling[length] > ' ' || (spelling[length] & 0x80))
            length++;
        if (peek(in) == *spelling && length <= unread(in).length &&
            memcmp(in->at, spelling, length) == 0) {
            in->at += length;
            return true;
        }
        spelling += length + (spelling[length] == ' ');
    }
    return false;
}

static inline Text take_while(Scanner *in, bool wanted(char))
{
    const char *start = in->at;
    while (!at_end(in) && wanted(*in->at))
        in->at++;
    return text_between(start, in->at);
}

// What precedes the next `closer`, which is taken too.
static inline bool take_until(Scanner *in, char closer, Text *inside)
{
    const char *found = memchr(in->at, closer, unread(in).length);
    if (found) {
        *inside = text_between(in->at, found);
        in->at = found + 1;
    }
    return found;
}

static inline int take_number(Scanner *in, int otherwise)
{
    if (!is_digit(peek(in)))
        return otherwise;
    int number = 0;
    for (; is_digit(peek(in)); in->at++)
        number = number < HUGE_NUMBER ? number * 10 + (*in->at - '0') : number;
    return number;
}

static inline int take_signed(Scanner *in)
{
    int sign = take(in, '-') ? -1 : 1;
    take(in, '+');
    return sign * take_number(in, 0);
}

static inline void skip_blanks(Scanner *in)
{
    while (take(in, ' ') || take(in, '\t') || take_string(in, "\u00a0"))
        continue;
}

// The next run of characters between blanks; empty at the end.
static inline Text take_word(Scanner *in)
{
    skip_blanks(in);
    const char *start = in->at;
    while (!at_end(in) && *in->at != ' ' && *in->at != '\t' &&
           !(*in->at == '\xc2' && peek_at(in, 1) == '\xa0'))
        in->at++;
    return text_between(start, in->at);
}
