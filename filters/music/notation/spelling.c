#include "music/notation/spelling.h"

#include "base/memory.h"

static const struct {
    const char *name;
    Mode mode;
} modes[] = {
    {"", NO_MODE},      {"lydian", LYDIAN}, {"major", MAJOR},       {"mixolydian", MIXOLYDIAN},
    {"dorian", DORIAN}, {"minor", MINOR},   {"phrygian", PHRYGIAN}, {"locrian", LOCRIAN},
    {"ionian", MAJOR},  {"aeolian", MINOR}, {"modal", MAJOR}, // Isophonics key files use it where
                                                              // the mode is unclear
};

bool take_note_name(Scanner *in, Fifths *name)
{
    int letter = letter_number(peek(in));
    if (letter < 0)
        return false;
    in->at++;
    *name = natural_name(letter);
    for (int signs = 0; signs < 2; signs++) {
        if (take_any(in, "# ♯"))
            *name += SHARP;
        else if (take_any(in, "b ♭"))
            *name -= SHARP;
    }
    return true;
}

bool take_root(Scanner *in, Fifths *name)
{
    const char *letter = in->at;
    if (!take_note_name(in, name))
        return false;
    if (in->at > letter + 1 || text_starts_with(unread(in), "sus"))
        return true;
    if (take_string(in, "is"))
        *name += SHARP;
    else if (take_string(in, "es") || (is_one_of(*letter, "AEae") && take(in, 's')))
        *name -= SHARP;
    return true;
}

Mode parse_mode(Text text)
{
    if (text_is(text, "m") || text_is(text, "M"))
        return text_is(text, "m") ? MINOR : MAJOR;
    for (size_t i = 1; i < LENGTH(modes) && text.length >= 3; i++)
        if (text.length <= strlen(modes[i].name) &&
            strncasecmp(text.bytes, modes[i].name, text.length) == 0)
            return modes[i].mode;
    return NO_MODE;
}

bool parse_key(Text text, Key *key)
{
    Scanner in = scan(text_trim(text));
    Fifths tonic = 0;
    if (!take_root(&in, &tonic))
        return false;
    take(&in, ':');
    skip_blanks(&in);
    *key = make_key(tonic, at_end(&in) ? MAJOR : parse_mode(unread(&in)));
    return key_is_known(*key);
}

const char *note_name(Fifths name)
{
    static const char *const names[] = {"Fbb", "Cbb", "Gbb", "Dbb", "Abb", "Ebb", "Bbb", "Fb", "Cb",
                                        "Gb",  "Db",  "Ab",  "Eb",  "Bb",  "F",   "C",   "G",  "D",
                                        "A",   "E",   "B",   "F#",  "C#",  "G#",  "D#",  "A#", "E#",
                                        "B#",  "F##", "C##", "G##", "D##", "A##", "E##", "B##"};
    if (name < MOST_FLAT || name > MOST_SHARP)
        name = plainest_name(pitch_class(name));
    return names[name - MOST_FLAT];
}

const char *mode_name(Mode mode)
{
    return modes[mode].name;
}
