// The K: field: a key, accidentals that change its signature, and a clef.
#include "base/memory.h"
#include "music/notation/abc_reader.h"
#include "music/notation/spelling.h"

#include <stdlib.h>

enum { MAX_TRANSPOSITION = 60 };

bool abc_take_accidental(Scanner *in, int *sharps)
{
    char sign = peek(in);
    if (sign != '^' && sign != '_' && sign != '=')
        return false;
    // Tunes that came by mail may have =3D for each natural.
    if (!take_string(in, "=3D"))
        in->at++;
    *sharps = (sign == '^' ? 1 : sign == '_' ? -1 : 0) * (take(in, sign) ? 2 : 1);
    while (is_digit(peek(in)) || peek(in) == '/') {
        in->at++;
        *sharps = 0;
    }
    return true;
}

static bool take_clef_name(Scanner *in)
{
    return take_any(in, "clef= treble bass alto tenor baritone perc Treble Bass Alto Tenor");
}

void abc_read_clef(AbcReader *reader, Text words)
{
    Scanner rest = scan(words);
    for (Text word; (word = take_word(&rest)).length > 0;) {
        Scanner in = scan(word);
        if (take_any(&in, "transpose= t=")) {
            reader->transposition = take_signed(&in);
        } else if (take_string(&in, "octave=")) {
            reader->octave_shift = take_signed(&in);
        } else if (take_clef_name(&in)) {
            in.at = in.end - 2;
            reader->clef_shift = take_string(&in, "+8") - take_string(&in, "-8");
        }
    }
    if (abs(reader->transposition) > MAX_TRANSPOSITION ||
        abs(reader->octave_shift) > MAX_TRANSPOSITION / OCTAVE)
        abc_problem(reader, "'%.*s' transposes by more than five octaves", SHOWN(words));
}

static bool take_key(Scanner *in, Key *key)
{
    // The Highland pipes' scale.
    if (take_any(in, "HP Hp")) {
        *key = make_key(natural_name(letter_number('A')), MIXOLYDIAN);
        return true;
    }
    Scanner ahead = *in;
    Fifths tonic = 0;
    if (take_clef_name(&ahead) || !take_note_name(&ahead, &tonic))
        return false;
    Scanner after_tonic = ahead;
    skip_blanks(&ahead);
    bool is_attached = ahead.at == after_tonic.at;
    Text word = take_while(&ahead, is_letter);
    // A separate m= is the clef's middle note.
    bool is_middle = !is_attached && text_is(word, "m") && peek(&ahead) == '=';
    // Only a mode's first three letters count, and not their case, so even K:EM is minor.
    word = text_is(word, "M") ? text_of("m") : word;
    Mode mode = is_middle ? NO_MODE : parse_mode((Text){word.bytes, MIN(word.length, 3)});
    if (mode == NO_MODE && is_attached && word.length > 0 && !text_is(word, "exp"))
        return false;
    *key = make_key(tonic, mode == NO_MODE ? MAJOR : mode);
    *in = mode == NO_MODE ? after_tonic : ahead;
    return true;
}

static void set_signature(AbcReader *reader, Key key)
{
    for (int letter = 0; letter < LETTERS; letter++)
        reader->signature[letter] = key_is_known(key) ? signature_sharps(key, letter) : 0;
}

static void read_explicit_accidentals(AbcReader *reader, Scanner rest)
{
    for (Text word; (word = take_word(&rest)).length > 0;) {
        Scanner in = scan(word);
        if (take_string(&in, "exp"))
            set_signature(reader, (Key){0});
        for (int sharps; abc_take_accidental(&in, &sharps) && letter_number(peek(&in)) >= 0;)
            reader->signature[letter_number(*in.at++)] = sharps;
    }
}

// K:D =c states D mixolydian in other words.
static void match_mode_to_signature(AbcReader *reader)
{
    for (Mode mode = LYDIAN; mode <= LOCRIAN && key_is_known(reader->key); mode++) {
        Key key = make_key(reader->key.tonic, mode);
        int agreeing = 0;
        for (int letter = 0; letter < LETTERS; letter++)
            agreeing += reader->signature[letter] == signature_sharps(key, letter);
        if (agreeing == LETTERS)
            reader->key = key;
    }
}

// Whether what opens the field, if it is no key, is something else that may stand there.
static bool is_keyless(Scanner in)
{
    return at_end(&in) || take_clef_name(&in) || take_any(&in, "exp ^ _") ||
           text_has(take_word(&in), '=');
}

void abc_read_key(AbcReader *reader, Text value)
{
    Scanner in = scan(value);
    Key key = {0};
    if (take_key(&in, &key) || take_any(&in, "none None NONE")) {
        reader->key = key;
        set_signature(reader, key);
        reader->bar++;
    } else if (!is_keyless(in)) {
        abc_problem(reader, "'%.*s' is not a key such as G, F#m or Ador", SHOWN(value));
    }
    read_explicit_accidentals(reader, in);
    match_mode_to_signature(reader);
    abc_read_clef(reader, unread(&in));

    // The first K: ends the header.
    Defaults *defaults = &reader->defaults;
    if (defaults->unit == 0)
        defaults->unit = defaults->meter.beats * 4 < defaults->meter.unit * 3 ? 0.25 : 0.5;
    reader->in_body = true;
}
