#include "music/notation/chord_symbol.h"

#include "music/notation/harte.h"
#include "music/notation/spelling.h"

#include <stdlib.h>

// Longer text is no chord, and is not worth keeping as a label.
enum { MAX_SYMBOL_BYTES = 64 };

static Degrees any_form_of(int number)
{
    return DEGREE(number, -2) | DEGREE(number, -1) | DEGREE(number, 0) | DEGREE(number, 1);
}

static Degrees suspended(Degrees degrees, int number)
{
    return (degrees & ~any_form_of(3)) | DEGREE(number, 0);
}

static Degrees altered(Degrees degrees, int number, int sharps)
{
    return (degrees & ~DEGREE(number, 0)) | DEGREE(number, sharps);
}

// The degrees that a number such as the 9 of Cm9 stacks on a triad; 0 if it is no such number.
static Degrees extended(Degrees triad, int number, int seventh_sharps)
{
    switch (number) {
    case 2:
    case 6:
        return triad | DEGREE(number, 0);
    case 4:
        return suspended(triad, 4);
    case 5:
        return triad & DEGREE(5, 0) ? triad & ~DEGREE(3, 0) : triad;
    case 69:
        return triad | DEGREE(6, 0) | DEGREE(9, 0);
    case 7:
    case 9:
    case 11:
    case 13:
        for (; number > 7; number -= 2)
            triad |= DEGREE(number, 0);
        return triad | DEGREE(7, seventh_sharps);
    default:
        return 0;
    }
}

// The triad and its number, as in m7, dim7, m(maj7) or 6/9.
static Degrees take_quality(Scanner *in)
{
    int third = 0, fifth = 0, seventh = -1, implied = 0;
    if (take_any(in, "dim /dim o 0 ° º")) {
        third = fifth = -1;
        seventh = -2;
    } else if (take_any(in, "ø Ø h")) {
        third = fifth = -1;
        implied = 7;
    } else if (take_any(in, "aug +")) {
        fifth = 1;
    } else if (!text_starts_with(unread(in), "ma") || text_starts_with(unread(in), "madd")) {
        third = take_any(in, "minor min Min mi m -") ? -1 : 0;
    }
    if (take_any(in, "Δ ∆ △ ^")) {
        seventh = 0;
        implied = 7;
    } else if (take_any(in, "(maj (Maj (M /maj major maj Maj MAJ ma M")) {
        seventh = 0;
    }
    Degrees triad = DEGREE(1, 0) | DEGREE(3, third) | DEGREE(5, fifth);
    int number = take_string(in, "6/9") ? 69 : take_number(in, implied);
    return number ? extended(triad, number, seventh) : triad;
}

// Changes the degrees by one of sus4, add9, no3, b5 and the like. Returns 0 if none follows.
static Degrees take_change(Scanner *in, Degrees degrees)
{
    if (take_any(in, "( ) ,"))
        return degrees;
    if (take_string(in, "sus"))
        return suspended(degrees, take(in, '2') ? 2 : (take(in, '4'), 4));
    if (take_string(in, "alt"))
        return altered(degrees, 5, 1) | DEGREE(7, -1) | DEGREE(9, 1);
    bool omits = take_any(in, "no omit");
    take_any(in, "add /");
    int sharps = take_any(in, "# ♯ + aug") ? 1 : take_any(in, "b ♭ -") ? -1 : 0;
    int number = take_number(in, sharps > 0 ? 5 : 0);
    if (number < 2 || number > HIGHEST_DEGREE)
        return 0;
    if (omits)
        return degrees & ~any_form_of(number);
    return altered(degrees, number, number == 7 && sharps == 0 ? -1 : sharps);
}

// A slash and a note that end the symbol. Older tune books write F# there as f+.
static bool take_bass(Scanner *in, Fifths *bass)
{
    Scanner ahead = *in;
    Fifths name = 0;
    if (!take(&ahead, '/') || !take_root(&ahead, &name))
        return false;
    name += take(&ahead, '+') ? SHARP : 0;
    if (!at_end(&ahead))
        return false;
    *in = ahead;
    *bass = name;
    return true;
}

static bool spell_symbol(Buffer *label, Text text, Fifths shift)
{
    Scanner in = scan(text);
    Fifths root = 0;
    if (!is_upper(peek(&in)) || !take_root(&in, &root))
        return false;
    Fifths bass = root;
    Degrees degrees = take_quality(&in);
    while (degrees && !take_bass(&in, &bass) && !at_end(&in))
        degrees = take_change(&in, degrees);
    if (degrees)
        spell_harte(label, root + shift, degrees, bass - root);
    return degrees;
}

const char *read_chord_symbol(Text text, Fifths shift, Names *labels, Chord *chord)
{
    if (text_is_like(text, "N.C.") || text_is_like(text, "N.C") || text_is(text, "NC"))
        text = text_of("N");
    // Ah and Eh are far more often sung than half-diminished.
    if (text.length > MAX_SYMBOL_BYTES || text_is_among(text, "Ah Eh"))
        return NULL;
    // C/5 is a label, though it would pass as a symbol; C and Bb are both.
    Buffer spelled = {0};
    bool is_label = text_has(text, '/') && parse_harte(text, chord);
    if (!is_label && spell_symbol(&spelled, text, shift))
        text = buffer_text(&spelled);
    const char *label =
        parse_harte(text, chord) ? names_get(labels, names_add(labels, text)).bytes : NULL;
    free(spelled.bytes);
    return label;
}
