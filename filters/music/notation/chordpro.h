// ChordPro (chordpro.org): chords in brackets among the words, and directives in braces. Its other
// lines are read as those of any chart.
#pragma once

#include "music/notation/chart.h"

// Reads the chart's document to the end of a song. Returns whether {new_song} ended it.
bool read_song(Chart *chart);
