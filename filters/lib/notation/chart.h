// Chord charts as plain text: `Am F C G`, or in bars, `|: Am F | C G :|` (docs/notes.md).
#pragma once

#include "music/score.h"
#include "tsv/lines.h"

// Starts as {.labels = ...}.
typedef struct {
    Names *labels;
    Score score;
    Key key;
    char *title;
    size_t word_lines; // passed over, such as lyrics
    size_t first_word_line;
} Chart;

void read_chart_line(const Lines *lines, Text line, Chart *chart);

// Adds the chart's chords, played out, to the piece, and frees its score.
void play_chart(const char *file, Chart *chart, Piece *piece);
