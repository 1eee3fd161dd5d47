// The information fields that bear on what is played, and the title and rhythm.
#include "base/limits.h"
#include "base/memory.h"
#include "music/notation/abc_reader.h"

#include <stdlib.h>

enum { MAX_PARTS_PLAYED = 256, MAX_NESTING = 16, MAX_METER_NUMBER = 1024 };
// Leaves room in a name for what tells equal titles apart.
enum { MAX_TEXT_BYTES = MAX_NAME_BYTES / 8 };

// What follows the slash of a fraction; 0 if it is missing or too large.
static int take_denominator(Scanner *in)
{
    skip_blanks(in);
    if (!take(in, '/'))
        return 0;
    skip_blanks(in);
    int number = take_number(in, 0);
    return number <= MAX_METER_NUMBER ? number : 0;
}

static void read_meter(AbcReader *reader, Text value)
{
    Scanner in = scan(value);
    Meter meter = {0};
    if (take_any(&in, "C| c| ¢")) {
        meter = (Meter){2, 2};
    } else if (take_any(&in, "C c")) {
        meter = (Meter){4, 4};
    } else if (is_digit(peek(&in)) || take(&in, '(')) {
        do
            meter.beats += take_number(&in, 0);
        while (meter.beats <= MAX_METER_NUMBER && take(&in, '+'));
        take(&in, ')');
        meter.unit = take_denominator(&in);
        if (meter.beats == 0 || meter.beats > MAX_METER_NUMBER || meter.unit == 0)
            abc_problem(reader, "'%.*s' is not a meter such as 6/8, C| or none", SHOWN(value));
    }
    if (!reader->problem)
        reader->defaults.meter = meter;
}

static void read_unit(AbcReader *reader, Text value)
{
    Scanner in = scan(value);
    int above = take_number(&in, 0), below = at_end(&in) ? 1 : take_denominator(&in);
    if (above == 0 || below == 0)
        abc_problem(reader, "'%.*s' is not a note length such as 1/8", SHOWN(value));
    else
        reader->defaults.unit = 4.0 * above / below;
}

// Spells out an order such as A(BC)2. Returns false if it is a remark instead, or too long.
static bool spell_order(AbcReader *reader, Scanner *in, int depth)
{
    Buffer *order = &reader->order;
    for (size_t start = order->length; !at_end(in) && peek(in) != ')'; start = order->length) {
        if (take(in, '.') || take(in, ' '))
            continue;
        if (is_upper(peek(in)))
            buffer_add(order, (Text){in->at++, 1});
        else if (depth == MAX_NESTING || !take(in, '(') || !spell_order(reader, in, depth + 1) ||
                 !take(in, ')'))
            return false;
        size_t length = order->length - start, times = (size_t)take_number(in, 1);
        if (start + length * times > MAX_PARTS_PLAYED) {
            abc_problem(reader, "P: plays more than the limit of %d parts", MAX_PARTS_PLAYED);
            return false;
        }
        char *copies = buffer_room(order, length * times);
        for (size_t i = 0; i + length < length * times; i++)
            copies[i] = order->bytes[start + i];
        order->length = start + length * times;
    }
    return true;
}

static void read_parts(AbcReader *reader, Text value)
{
    Scanner in = scan(value);
    if (!reader->in_body) {
        reader->order.length = 0;
        if (!spell_order(reader, &in, 0) || !at_end(&in))
            reader->order.length = 0;
    } else if (value.length == 1 && is_upper(peek(&in))) {
        // A part starts in all voices at once. Other text here is a remark, such as "D.C."
        score_add(&reader->tune.score, (Sign){.kind = PART_START, .part = peek(&in)});
    }
}

static void read_voice(AbcReader *reader, Text value)
{
    Scanner in = scan(value);
    Text name = take_word(&in);
    name.length = MIN(name.length, MAX_VOICE_BYTES);
    if (!*reader->first_voice) {
        // Music before any V: is voice 1, unless the voices go by names.
        Text first =
            reader->has_notes && name.length > 0 && is_digit(*name.bytes) ? text_of("1") : name;
        memcpy(reader->first_voice, first.bytes, first.length);
    }
    bool is_first = text_is(name, reader->first_voice);
    reader->in_other_voice = reader->in_body && !is_first;
    reader->in_overlay = false;
    if (is_first)
        abc_read_clef(reader, unread(&in));
}

static void read_instruction(AbcReader *reader, Text value)
{
    Scanner in = scan(value);
    if (!text_is(take_word(&in), "propagate-accidentals"))
        return;
    Text reach = take_word(&in);
    reader->defaults.propagation = text_is(reach, "not")      ? ON_ITS_NOTE
                                   : text_is(reach, "octave") ? IN_ITS_OCTAVE
                                                              : IN_ALL_OCTAVES;
}

// Only the first counts, and only before the music, where later ones name sections.
static void read_text(AbcReader *reader, Text value, char **text)
{
    if (*text || reader->has_notes)
        return;
    if (value.length > MAX_TEXT_BYTES) {
        abc_problem(reader, "the field is past the limit of %d bytes", MAX_TEXT_BYTES);
        return;
    }
    char *decoded = abc_text(value);
    if (*decoded)
        *text = decoded;
    else
        free(decoded);
}

void abc_read_field(AbcReader *reader, char letter, Text value)
{
    value = text_trim(value);
    if (letter == 'V')
        read_voice(reader, value);
    else if (letter == 'P')
        read_parts(reader, value);
    else if (reader->in_other_voice)
        return;
    else if (letter == 'T')
        read_text(reader, value, &reader->tune.title);
    else if (letter == 'R')
        read_text(reader, value, &reader->tune.rhythm);
    else if (letter == 'M')
        read_meter(reader, value);
    else if (letter == 'L')
        read_unit(reader, value);
    else if (letter == 'I')
        read_instruction(reader, value);
    else if (letter == 'K')
        abc_read_key(reader, value);
}
