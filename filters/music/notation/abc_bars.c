// Bar lines, repeat signs and endings.
#include "music/notation/abc_reader.h"

static bool is_colon(char c)
{
    return c == ':';
}

// Takes any run of thin and thick lines, and returns how many there were.
static int take_lines(Scanner *in)
{
    int lines = 0;
    for (;; lines++)
        if (take_string(in, "[|]"))
            continue; // an invisible bar line is one line
        else if (peek(in) == '|' || peek(in) == ']' || (peek(in) == '[' && peek_at(in, 1) == '|'))
            in->at++;
        else
            return lines;
}

void abc_read_ending(AbcReader *reader, Scanner *in)
{
    uint32_t passes = 0;
    do {
        int first = take_number(in, 0), last = first;
        if (is_digit(peek_at(in, 1)) && take(in, '-'))
            last = take_number(in, 0);
        if (first < 1 || last < first || last > MAX_PASSES) {
            abc_problem(reader, "an ending's numbers must rise from 1 to at most %d", MAX_PASSES);
            return;
        }
        for (int pass = first; pass <= last; pass++)
            passes |= UINT32_C(1) << (pass - 1);
    } while (is_digit(peek_at(in, 1)) && take(in, ','));
    abc_add(reader, (Sign){.kind = ENDING, .passes = passes});
}

void abc_read_bar_line(AbcReader *reader, Scanner *in)
{
    if (is_digit(peek_at(in, 1)) && take(in, '[')) {
        abc_read_ending(reader, in);
        return;
    }
    uint32_t before = (uint32_t)take_while(in, is_colon).length;
    if (before == 1)
        skip_blanks(in);
    int lines = take_lines(in);
    uint32_t after = (uint32_t)take_while(in, is_colon).length;
    if (lines == 0 && before == 1)
        return;
    if (lines == 0)
        before = after = before / 2;
    if (before >= MAX_PASSES || after >= MAX_PASSES)
        abc_problem(reader, "a repeat is past the limit of %d times", MAX_PASSES);
    // In |:| and |::|, the colons close a repeat.
    if (peek(in) == '|' && before == 0 && lines == 1) {
        before = after;
        after = 0;
    }

    reader->in_overlay = false;
    reader->bar += !reader->in_other_voice;
    if (before > 0)
        abc_add(reader, (Sign){.kind = REPEAT_END, .times = before + 1});
    if (after > 0)
        abc_add(reader, (Sign){.kind = REPEAT_START, .times = after + 1});
    if (before + after == 0)
        abc_add(reader, (Sign){.kind = lines > 1 ? DOUBLE_BAR : BAR_LINE});
    if (is_digit(peek(in)))
        abc_read_ending(reader, in);
}
