#include "music/notation/harte.h"

#include "base/memory.h"
#include "music/notation/spelling.h"
#include "tsv/numbers.h"

// The lowest degree of a set that is not empty.
#define LOWEST_NUMBER(degrees) (__builtin_ctzll(degrees) / 4)
#define LOWEST_SHARPS(degrees) (__builtin_ctzll(degrees) % 4 - 2)

#define FLAT(number) DEGREE(number, -1)
#define PLAIN(number) DEGREE(number, 0)
#define MAJOR_CHORD (PLAIN(1) | PLAIN(3) | PLAIN(5))
#define MINOR_CHORD (PLAIN(1) | FLAT(3) | PLAIN(5))
#define DIMINISHED_CHORD (PLAIN(1) | FLAT(3) | FLAT(5))

// Of two that fit a chord equally well, the earlier is written.
static const struct {
    const char *name;
    Degrees degrees;
} shorthands[] = {
    {"maj", MAJOR_CHORD},
    {"min", MINOR_CHORD},
    {"7", MAJOR_CHORD | FLAT(7)},
    {"min7", MINOR_CHORD | FLAT(7)},
    {"maj7", MAJOR_CHORD | PLAIN(7)},
    {"dim", DIMINISHED_CHORD},
    {"aug", PLAIN(1) | PLAIN(3) | DEGREE(5, 1)},
    {"dim7", DIMINISHED_CHORD | DEGREE(7, -2)},
    {"hdim7", DIMINISHED_CHORD | FLAT(7)},
    {"minmaj7", MINOR_CHORD | PLAIN(7)},
    {"maj6", MAJOR_CHORD | PLAIN(6)},
    {"min6", MINOR_CHORD | PLAIN(6)},
    {"9", MAJOR_CHORD | FLAT(7) | PLAIN(9)},
    {"maj9", MAJOR_CHORD | PLAIN(7) | PLAIN(9)},
    {"min9", MINOR_CHORD | FLAT(7) | PLAIN(9)},
    {"sus4", PLAIN(1) | PLAIN(4) | PLAIN(5)},
    // Later collections added the rest.
    {"sus2", PLAIN(1) | PLAIN(2) | PLAIN(5)},
    {"11", MAJOR_CHORD | FLAT(7) | PLAIN(9) | PLAIN(11)},
    {"maj11", MAJOR_CHORD | PLAIN(7) | PLAIN(9) | PLAIN(11)},
    {"min11", MINOR_CHORD | FLAT(7) | PLAIN(9) | PLAIN(11)},
    {"13", MAJOR_CHORD | FLAT(7) | PLAIN(9) | PLAIN(11) | PLAIN(13)},
    {"maj13", MAJOR_CHORD | PLAIN(7) | PLAIN(9) | PLAIN(11) | PLAIN(13)},
    {"min13", MINOR_CHORD | FLAT(7) | PLAIN(9) | PLAIN(11) | PLAIN(13)},
    {"5", PLAIN(1) | PLAIN(5)},
    {"1", PLAIN(1)},
};

static unsigned tone_of(int number, int sharps)
{
    return 1U << wrap(pitch_class(natural_name(number - 1)) + sharps, OCTAVE);
}

static bool take_degree(Scanner *in, unsigned *tone)
{
    int sharps = 0;
    for (; is_one_of(peek(in), "b#"); in->at++)
        sharps += *in->at == '#' ? 1 : -1;
    int number = take_number(in, 0);
    *tone = tone_of(number, sharps);
    return number >= 1 && number <= HIGHEST_DEGREE;
}

static bool is_in_shorthand(char c)
{
    return is_lower(c) || is_digit(c);
}

// 0 if there is no such shorthand.
static unsigned shorthand_tones(Text name)
{
    unsigned tones = 0;
    for (size_t i = 0; i < LENGTH(shorthands) && !tones; i++)
        if (text_is(name, shorthands[i].name))
            for (Degrees rest = shorthands[i].degrees; rest; rest &= rest - 1)
                tones |= tone_of(LOWEST_NUMBER(rest), LOWEST_SHARPS(rest));
    return tones;
}

// What follows the colon.
static bool take_tones(Scanner *in, unsigned *tones, unsigned *omitted)
{
    Text shorthand = take_while(in, is_in_shorthand);
    *tones = shorthand.length ? shorthand_tones(shorthand) : tone_of(1, 0);
    if (!*tones || !take(in, '('))
        return *tones && shorthand.length;
    do {
        unsigned tone = 0, *set = take(in, '*') ? omitted : tones;
        if (!take_degree(in, &tone))
            return false;
        *set |= tone;
    } while (take(in, ','));
    return take(in, ')');
}

bool parse_harte(Text label, Chord *chord)
{
    *chord = (Chord){0};
    if (text_is(label, "N") || text_is(label, "X"))
        return true;
    Scanner in = scan(label);
    Fifths root = 0;
    unsigned tones = shorthand_tones(text_of("maj")), omitted = 0, bass = 0;
    if (!is_upper(peek(&in)) || !take_note_name(&in, &root) ||
        (take(&in, ':') && !take_tones(&in, &tones, &omitted)) ||
        (take(&in, '/') && !take_degree(&in, &bass)) || !at_end(&in))
        return false;
    // A:min(*b3) is still heard as minor.
    *chord = (Chord){(int8_t)root, (uint8_t)triad_of(tones), (uint16_t)((tones & ~omitted) | bass)};
    return true;
}

static void spell_degree(Buffer *label, const char *before, int number, int sharps)
{
    buffer_add(label, text_of(before));
    for (; sharps != 0; sharps += sharps < 0 ? 1 : -1)
        buffer_add(label, text_of(sharps < 0 ? "b" : "#"));
    char digits[NUMBER_BYTES];
    buffer_add(label, text_between(digits, format_count(digits, (uint64_t)number)));
}

void spell_harte(Buffer *label, Fifths root, Degrees degrees, Fifths bass)
{
    const char *name = "";
    Degrees covered = 0;
    for (size_t i = 0; i < LENGTH(shorthands); i++) {
        int size = __builtin_popcountll(shorthands[i].degrees);
        if (!(shorthands[i].degrees & ~degrees) && size > MAX(2, __builtin_popcountll(covered))) {
            name = shorthands[i].name;
            covered = shorthands[i].degrees;
        }
    }
    buffer_add(label, text_of(note_name(root)));
    buffer_add(label, text_of(":"));
    buffer_add(label, text_of(name));
    Degrees extra = degrees & ~covered;
    for (Degrees rest = extra; rest; rest &= rest - 1)
        spell_degree(label, rest == extra ? "(" : ",", LOWEST_NUMBER(rest), LOWEST_SHARPS(rest));
    if (extra)
        buffer_add(label, text_of(")"));
    if (bass != 0)
        spell_degree(label, "/", letter_of(bass) + 1, sharps_of(bass));
}
