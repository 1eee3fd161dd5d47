// Statistics of mel-frequency cepstral coefficients (MFCCs).
#pragma once

#include "music/sound/spectrogram.h"

enum {
    MFCCS = 20,
    // The means, then the upper triangle of the covariance matrix, row by row.
    MFCC_STATISTICS = MFCCS + MFCCS * (MFCCS + 1) / 2,
    // Those of the coefficients, then those of their deltas.
    TIMBRE_FEATURES = 2 * MFCC_STATISTICS,
    DELTA_FRAMES = 9,
};

// Needs at least DELTA_FRAMES frames.
void timbre_features(Spectrogram spectrogram, double features[TIMBRE_FEATURES]);
