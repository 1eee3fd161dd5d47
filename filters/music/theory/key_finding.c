#include "music/theory/key_finding.h"

#include "algebra/statistics.h"

#include <math.h>

// How well each note fits a key, by semitones above the tonic (Krumhansl and Kessler, 1982).
static const double major_fit[OCTAVE] = {6.35, 2.23, 3.48, 2.33, 4.38, 4.09,
                                         2.52, 5.19, 2.39, 3.66, 2.29, 2.88};
static const double minor_fit[OCTAVE] = {6.33, 2.68, 3.52, 5.38, 2.60, 3.53,
                                         2.54, 4.75, 3.98, 2.69, 3.34, 3.17};

// What opening or closing on the tonic adds to a correlation: enough to settle a near tie.
static const double TONIC_BONUS = 0.1;

typedef struct {
    double sounding[OCTAVE]; // the time for which each pitch class is heard
    const Event *first, *last;
} Evidence;

static Evidence gather_evidence(const Piece *piece)
{
    Evidence evidence = {0};
    for (size_t i = 0; i < piece->count; i++) {
        const Event *event = &piece->events[i];
        if (key_is_known(event->key) || !(is_note(event) || is_chord(event)))
            continue;
        if (is_note(event))
            evidence.sounding[event->pitch % OCTAVE] += event->duration;
        for (int tone = 0; tone < OCTAVE; tone++)
            if (event->chord.tones >> tone & 1)
                evidence.sounding[(pitch_class(event->chord.root) + tone) % OCTAVE] +=
                    event->duration;
        if (!evidence.first)
            evidence.first = event;
        evidence.last = event;
    }
    return evidence;
}

static bool is_tonic(const Event *event, Key key)
{
    if (!is_chord(event))
        return above_tonic(key, event->pitch) == 0;
    return above_tonic(key, pitch_class(event->chord.root)) == 0 &&
           triad_in_key(event->chord, key) == diatonic_triad(key, key.tonic);
}

static double fitness(const Evidence *evidence, Key key)
{
    double fit[OCTAVE];
    memcpy(fit, key.mode == MAJOR ? major_fit : minor_fit, sizeof fit);
    standardise(fit, OCTAVE); // so that the dot product is a correlation
    double sum = TONIC_BONUS * (is_tonic(evidence->first, key) + is_tonic(evidence->last, key));
    for (int pitch = 0; pitch < OCTAVE; pitch++)
        sum += evidence->sounding[pitch] * fit[above_tonic(key, pitch)];
    return sum;
}

bool fill_in_key(Piece *piece)
{
    Evidence evidence = gather_evidence(piece);
    if (!evidence.first)
        return false;
    standardise(evidence.sounding, OCTAVE);

    Key best = make_key(0, MAJOR);
    double best_fitness = -INFINITY;
    for (int i = 0; i < 2 * OCTAVE; i++) {
        Fifths major = plainest_name(i / 2);
        Key key = i % 2 ? make_key(major + 3, MINOR) : make_key(major, MAJOR);
        double value = fitness(&evidence, key);
        if (value > best_fitness) {
            best_fitness = value;
            best = key;
        }
    }
    give_key(piece, best);
    return true;
}
