// The state that the parts of the ABC reader share while they read one tune.
#pragma once

#include "music/notation/scanner.h"
#include "music/notation/tune.h"

#include <stdlib.h>

// How far an accidental holds until the bar line.
typedef enum { IN_ALL_OCTAVES, IN_ITS_OCTAVE, ON_ITS_NOTE } Propagation;

// What a file's header can set for all of its tunes.
typedef struct {
    Meter meter;
    double unit; // L:, in quarter notes; 0 until it is known
    Propagation propagation;
} Defaults;

enum { STAFF_LINES = INT8_MAX + 1, MAX_VOICE_BYTES = 20 };

typedef struct {
    size_t bar; // in which it was written
    int sharps;
} Accidental;

// Starts as {.labels = ..., .defaults = ...}.
typedef struct {
    Names *labels;
    Defaults defaults;
    Tune tune;
    size_t line;
    char *problem; // the first; the tune cannot be read
    size_t problem_line;

    bool in_body; // past the first K:
    bool has_music, has_notes;
    Buffer order; // of the parts, from P: in the header

    Key key;
    int signature[LETTERS]; // sharps, by letter
    int octave_shift, clef_shift, transposition;
    size_t bar; // counts bar lines and key changes, which end accidentals
    Accidental accidentals[STAFF_LINES];

    char first_voice[MAX_VOICE_BYTES + 1];
    bool in_other_voice, in_overlay;

    Sign chord;     // waits for the note that it stands over, if it has a label
    Passage latest; // the signs of the last note, group of notes or rest
    double broken;  // what a broken rhythm leaves to the next note; 0 if there is none
    double tuplet;  // the factor for the next `in_tuplet` notes
    int in_tuplet;
} AbcReader;

// Keeps the first problem of a tune, given as for printf.
#define abc_problem(reader, ...) abc_keep_problem(reader, format_string(__VA_ARGS__))

static inline void abc_keep_problem(AbcReader *reader, char *problem)
{
    if (reader->problem) {
        free(problem);
        return;
    }
    reader->problem = problem;
    reader->problem_line = reader->line;
}

// A line such as "K:G", or the same from within brackets.
void abc_read_field(AbcReader *reader, char letter, Text value);
void abc_read_key(AbcReader *reader, Text value);
// The clef and transposition in a K: or V: field.
void abc_read_clef(AbcReader *reader, Text words);
void abc_read_music(AbcReader *reader, Text line);
// At any of | : [| or [1.
void abc_read_bar_line(AbcReader *reader, Scanner *in);
// At its numbers, such as 1, 1,3 or 1-3.
void abc_read_ending(AbcReader *reader, Scanner *in);

// Up to two sharps or flats, or a natural. A microtone's fraction is passed over.
bool abc_take_accidental(Scanner *in, int *sharps);
// A new string in the normal form of names, with \'e, &eacute; and the like decoded.
char *abc_text(Text text);

// The interval by which transpose= moves keys and chords.
static inline Fifths abc_shift(const AbcReader *reader)
{
    return plainest_name(reader->transposition);
}

// Only the first voice is kept.
static inline bool abc_is_heard(const AbcReader *reader)
{
    return !reader->in_other_voice && !reader->in_overlay;
}

static inline void abc_add(AbcReader *reader, Sign sign)
{
    if (abc_is_heard(reader))
        score_add(&reader->tune.score, sign);
}
