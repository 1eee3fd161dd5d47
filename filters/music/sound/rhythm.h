// Descriptions of rhythm that depend little on tempo, after Prockup, Ehmann, Gouyon, Schmidt and
// Kim, "Modeling musical rhythm at scale with the Music Genome Project" (2015).
#pragma once

#include "music/sound/spectrogram.h"

enum { REGISTERS = 3, MELLIN_SCALES = 230, BEAT_BINS = 36, TEMPO_RATIOS = 13 };
enum { RHYTHM_FEATURES = MELLIN_SCALES + REGISTERS * (BEAT_BINS + TEMPO_RATIOS) };

typedef struct {
    int numerator, denominator;
} Ratio;

extern const Ratio tempo_ratios[TEMPO_RATIOS];

// Writes the Mellin magnitudes, the beat profiles of the low, middle and high register, and their
// tempogram ratios. Returns the beats a minute; or NAN, and writes nothing, if there are no beats.
double rhythm_features(Spectrogram spectrogram, double features[RHYTHM_FEATURES]);
