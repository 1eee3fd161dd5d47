// A line of music: notes, rests and what changes their lengths.
#include "music/notation/abc_reader.h"
#include "music/notation/chord_symbol.h"
#include "music/notation/spelling.h"

enum { MAX_NOTES_TOGETHER = 64, MAX_BROKEN_SIGNS = 8, MIDDLE_C_LINE = 9 * LETTERS };

static Key sounding_key(const AbcReader *reader)
{
    if (reader->transposition == 0 || !key_is_known(reader->key))
        return reader->key;
    return make_key(reader->key.tonic + abc_shift(reader), reader->key.mode);
}

// As a multiple of the unit: 3, /2, 3/2, / or //.
static double take_length(Scanner *in)
{
    double length = take_number(in, 1);
    while (take(in, '/')) {
        int divisor = take_number(in, 2);
        length = divisor > 0 ? length / divisor : 0;
    }
    return length;
}

static Ticks checked_ticks(AbcReader *reader, double ticks)
{
    if (ticks >= 1 && ticks <= (double)(MAX_QUARTERS * QUARTER))
        return (Ticks)(ticks + 0.5);
    abc_problem(reader, "a length must be above 0 and at most %d quarter notes", MAX_QUARTERS);
    return QUARTER;
}

static void stretch_latest(AbcReader *reader, double factor)
{
    Sign *signs = reader->tune.score.signs;
    for (size_t i = reader->latest.from; i < reader->latest.to && factor != 1; i++)
        signs[i].length = checked_ticks(reader, (double)signs[i].length * factor);
}

// A group is a note, a rest, or notes that start together.
static void begin_group(AbcReader *reader)
{
    if (reader->chord.label)
        abc_add(reader, reader->chord);
    reader->chord.label = NULL;
    reader->latest = (Passage){reader->tune.score.count, reader->tune.score.count};
}

static void end_group(AbcReader *reader, double factor)
{
    reader->latest.to = reader->tune.score.count;
    if (reader->latest.to == reader->latest.from)
        return;
    for (size_t i = reader->latest.from; i + 1 < reader->latest.to; i++)
        reader->tune.score.signs[i].with_next = true;
    if (reader->broken > 0)
        factor *= reader->broken;
    reader->broken = 0;
    if (reader->in_tuplet > 0) {
        factor *= reader->tuplet;
        reader->in_tuplet--;
    }
    stretch_latest(reader, factor);
}

static void add_timed(AbcReader *reader, Sign sign, double quarters)
{
    sign.key = sounding_key(reader);
    sign.length = checked_ticks(reader, quarters * (double)QUARTER);
    if (sign.kind == NOTE_SIGN && !reader->has_notes) {
        reader->has_notes = true;
        reader->tune.key = sign.key;
        reader->tune.meter = reader->defaults.meter;
    }
    abc_add(reader, sign);
}

// The sharps on a note, from its own accidental (if not NULL), one earlier in the bar, or the key.
static int sharps_on(AbcReader *reader, int staff_line, const int *written)
{
    Propagation propagation = reader->defaults.propagation;
    int letter = staff_line % LETTERS;
    Accidental *earlier = &reader->accidentals[propagation == IN_ITS_OCTAVE ? staff_line : letter];
    if (written)
        *earlier = (Accidental){reader->bar + 1, *written};
    if (written || (earlier->bar == reader->bar + 1 && propagation != ON_ITS_NOTE))
        return earlier->sharps;
    return reader->signature[letter];
}

static bool starts_note(char c)
{
    return letter_number(c) >= 0 || c == '^' || c == '_' || c == '=';
}

static void read_note(AbcReader *reader, Scanner *in)
{
    int written = 0;
    bool has_accidental = abc_take_accidental(in, &written);
    // Some put the accidental before a slur or a bowing.
    while (has_accidental && is_one_of(peek(in), "(.~uv"))
        in->at++;
    int letter = letter_number(peek(in));
    if (letter < 0)
        return;
    int octave = is_lower(*in->at++);
    for (; peek(in) == '\'' || peek(in) == ','; in->at++)
        octave += *in->at == ',' ? -1 : 1;
    double length = take_length(in);

    int staff_line = MIDDLE_C_LINE + octave * LETTERS + letter, pitch = NO_PITCH;
    if (staff_line >= 0 && staff_line < STAFF_LINES)
        pitch = MIDDLE_C + (octave + reader->octave_shift + reader->clef_shift) * OCTAVE +
                pitch_class(natural_name(letter)) + reader->transposition +
                sharps_on(reader, staff_line, has_accidental ? &written : NULL);
    if (pitch < 0 || pitch > HIGHEST_PITCH) {
        abc_problem(reader, "a note lies outside the range of MIDI pitches");
        return;
    }
    Sign sign = {.kind = NOTE_SIGN,
                 .pitch = (int8_t)pitch,
                 .staff_line = (int8_t)staff_line,
                 .has_accidental = has_accidental};
    add_timed(reader, sign, length * reader->defaults.unit);
}

static void read_rest(AbcReader *reader, Scanner *in)
{
    Meter meter = reader->defaults.meter;
    double bar = meter.unit ? 4.0 * meter.beats / meter.unit : 4;
    double unit = is_upper(*in->at++) ? bar : reader->defaults.unit;
    begin_group(reader);
    add_timed(reader, (Sign){.kind = REST_SIGN}, unit * take_length(in));
    end_group(reader, 1);
}

static Text take_enclosed(AbcReader *reader, Scanner *in, char closer)
{
    char opener = *in->at++;
    Text inside = text_of("");
    if (!take_until(in, closer, &inside))
        abc_problem(reader, "%c is not closed on its line", opener);
    return inside;
}

static void read_quoted(AbcReader *reader, Scanner *in)
{
    Text text = take_enclosed(reader, in, '"');
    // \" does not close an annotation.
    for (Text part = text; part.length > 0 && part.bytes[part.length - 1] == '\\';)
        if (!take_until(in, '"', &part))
            break;
    // Of two symbols over one note, the second is an alternative.
    if (!abc_is_heard(reader) || reader->chord.label)
        return;
    Scanner inside = scan(text_trim(text));
    Text symbol = unread(&inside), main = {0};
    Sign sign = {.kind = CHORD_SIGN, .key = sounding_key(reader)};
    sign.label = read_chord_symbol(symbol, abc_shift(reader), reader->labels, &sign.chord);
    // So is what follows in "G(Em)" or "G;Em". Any other text is an annotation.
    if (!sign.label && (take_until(&inside, '(', &main) || take_until(&inside, ';', &main)))
        sign.label =
            read_chord_symbol(text_trim(main), abc_shift(reader), reader->labels, &sign.chord);
    reader->chord = sign;
}

// !trill! and the like. Alone, ! is an old sign for a line break.
static void skip_decoration(Scanner *in)
{
    Scanner ahead = {++in->at, in->end};
    Text name = {0};
    if (take_until(&ahead, '!', &name) && !text_has(name, '|') && !text_has(name, '[') &&
        (name.length == 0 || name.bytes[0] != ' '))
        *in = ahead;
}

// What stands between [ and ].
static void read_notes_together(AbcReader *reader, Text notes, double factor)
{
    Score *score = &reader->tune.score;
    begin_group(reader);
    for (Scanner in = scan(notes); !at_end(&in) && !reader->problem;) {
        if (starts_note(peek(&in)))
            read_note(reader, &in);
        else if (peek(&in) == '"')
            take_enclosed(reader, &in, '"');
        else if (peek(&in) == '{')
            take_enclosed(reader, &in, '}');
        else if (peek(&in) == '!')
            skip_decoration(&in);
        else if (*in.at++ == '-' && score->count > reader->latest.from)
            score->signs[score->count - 1].tied = true;
        if (score->count - reader->latest.from > MAX_NOTES_TOGETHER)
            abc_problem(reader, "a chord is past the limit of %d notes", MAX_NOTES_TOGETHER);
    }
    end_group(reader, factor);
}

// Between plus signs, older tunes have chords of notes and newer ones decorations, such as +f+.
static void read_plus_signs(AbcReader *reader, Scanner *in)
{
    Text inside = {0};
    Scanner ahead = {++in->at, in->end};
    if (!take_until(&ahead, '+', &inside) || text_has(inside, '|'))
        return;
    *in = ahead;
    bool is_notes = true, is_forte = true;
    for (size_t i = 0; i < inside.length; i++) {
        char c = inside.bytes[i];
        is_notes = is_notes && (starts_note(c) || is_digit(c) || is_one_of(c, ",'/- "));
        is_forte = is_forte && c == 'f';
    }
    if (is_notes && !is_forte && abc_is_heard(reader) && !is_digit(inside.bytes[0]))
        read_notes_together(reader, inside, take_length(in));
}

static void read_bracket(AbcReader *reader, Scanner *in)
{
    char next = peek_at(in, 1);
    if (next == '|' || is_digit(next)) {
        abc_read_bar_line(reader, in);
    } else if (is_letter(next) && peek_at(in, 2) == ':') {
        Text field = take_enclosed(reader, in, ']');
        if (field.length >= 2)
            abc_read_field(reader, next, (Text){field.bytes + 2, field.length - 2});
    } else if (next == '"') {
        in->at++; // an ending with words for a number, which is played as it comes
    } else {
        Text notes = take_enclosed(reader, in, ']');
        if (text_has(notes, '|'))
            abc_problem(reader, "[ is not closed in its bar");
        else if (abc_is_heard(reader))
            read_notes_together(reader, notes, take_length(in));
    }
}

// (p:q:r puts p notes into the time of q, for the next r notes.
static void read_tuplet(AbcReader *reader, Scanner *in)
{
    int beats = reader->defaults.meter.beats, notes = take_number(in, 0);
    bool is_compound = beats > 3 && beats % 3 == 0;
    int time = notes == 3 || notes == 6                                ? 2
               : notes == 2 || notes == 4 || notes == 8 || is_compound ? 3
                                                                       : 2;
    int count = notes;
    if (take(in, ':'))
        time = take_number(in, time);
    if (peek_at(in, 1) != '|' && take(in, ':'))
        count = take_number(in, count);
    if (notes == 0 || time == 0) {
        abc_problem(reader, "a tuplet has a 0 in it");
        return;
    }
    reader->tuplet = (double)time / notes;
    reader->in_tuplet = count;
}

static void read_broken_rhythm(AbcReader *reader, Scanner *in)
{
    char sign = peek(in);
    double shorter = 1;
    for (int signs = 0; signs < MAX_BROKEN_SIGNS && take(in, sign); signs++)
        shorter /= 2;
    if (reader->broken > 0 || reader->latest.to == reader->latest.from)
        return;
    stretch_latest(reader, sign == '>' ? 2 - shorter : shorter);
    reader->broken = sign == '>' ? shorter : 2 - shorter;
}

static bool follows_bar_line(const Score *score)
{
    SignKind last = score->count > 0 ? score->signs[score->count - 1].kind : NOTE_SIGN;
    return last == BAR_LINE || last == REPEAT_END;
}

// What matters only in the voice that is kept. All else, such as slurs and bowings, is passed over.
static void read_sound(AbcReader *reader, Scanner *in)
{
    char c = peek(in);
    if (starts_note(c)) {
        begin_group(reader);
        read_note(reader, in);
        end_group(reader, 1);
    } else if (c == 'z' || c == 'x' || c == 'Z' || c == 'X') {
        read_rest(reader, in);
    } else if (c == '>' || c == '<') {
        read_broken_rhythm(reader, in);
    } else if (is_digit(c) && follows_bar_line(&reader->tune.score)) {
        abc_read_ending(reader, in); // parted from its bar line by a space or a line break
    } else if (take(in, '-')) {
        for (size_t i = reader->latest.from; i < reader->latest.to; i++)
            reader->tune.score.signs[i].tied = true;
    } else if (take(in, '&')) {
        reader->in_overlay = true;
    } else if (*in->at++ == '(' && is_digit(peek(in))) {
        read_tuplet(reader, in);
    }
}

void abc_read_music(AbcReader *reader, Text line)
{
    for (Scanner in = scan(line); !at_end(&in) && *in.at != '%' && !reader->problem;) {
        char c = *in.at;
        if (c == '"')
            read_quoted(reader, &in);
        else if (c == '{')
            take_enclosed(reader, &in, '}');
        else if (c == '!')
            skip_decoration(&in);
        else if (c == '+')
            read_plus_signs(reader, &in);
        else if (c == '[')
            read_bracket(reader, &in);
        else if (c == '|' || c == ':')
            abc_read_bar_line(reader, &in);
        else if (abc_is_heard(reader))
            read_sound(reader, &in);
        else
            in.at++;
    }
}
