// Chord charts as plain text: `Am F C G`, or in bars, `|: Am F | C G :|` (docs/notes.md).
#pragma once

#include "music/notation/document.h"
#include "music/theory/score.h"

// What was passed over, for a message.
typedef struct {
    size_t count, line; // of the first
    Text first;
} Skipped;

// One song. Starts as {document, labels}.
typedef struct {
    Document *document;
    Names *labels;
    Score score;
    Key key;
    Fifths shift;    // that moves the chords and the key
    bool has_lyrics; // its chords stand in brackets, so that bare words are no slips
    char *title;
    Skipped words, unknown_chords;
} Chart;

// A line of chords, a field such as "Key: G", or words.
void read_chart_line(Chart *chart, Text line);

// The parts of that, for ChordPro.
void set_key(Chart *chart, Text name);
void set_title(Chart *chart, Text title);
bool is_chord_symbol(const Chart *chart, Text token);
// Whether a line holds chords and what may stand between them, and nothing else.
bool is_all_chords(const Chart *chart, Text line);
// Each of these two takes a bar, until close_bar() makes the slots from a sign on share one.
// An unknown chord is counted, and becomes a rest.
void add_chord(Chart *chart, Text token);
void add_hold(Chart *chart);
void close_bar(Chart *chart, size_t from);
// The repeat signs of a bar line such as :|:.
void add_repeats(Chart *chart, Text bar_line);
void count_skipped(const Chart *chart, Skipped *skipped, Text text);

// Adds the chart's chords, played out, to the piece, and frees its score.
void play_chart(Chart *chart, Piece *piece);
