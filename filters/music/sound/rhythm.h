// Descriptions of rhythm that depend little on tempo, after Prockup, Ehmann, Gouyon, Schmidt and
// Kim, "Modeling musical rhythm at scale with the Music Genome Project" (2015).
#pragma once

#include "music/sound/spectrogram.h"

#include <stdbool.h>

enum { REGISTERS = 3, MELLIN_SCALES = 230, BEAT_BINS = 36, TEMPO_RATIOS = 13 };

typedef struct {
    int numerator, denominator;
} Ratio;

extern const Ratio tempo_ratios[TEMPO_RATIOS];

// The registers are low, middle and high.
typedef struct {
    double tempo; // beats a minute
    double mellin[MELLIN_SCALES];
    double beat_profiles[REGISTERS][BEAT_BINS];
    double tempogram_ratios[REGISTERS][TEMPO_RATIOS];
} Rhythm;

// False if the sound is too steady to have beats.
bool find_rhythm(Spectrogram spectrogram, Rhythm *rhythm);
