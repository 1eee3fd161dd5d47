// The mel spectrogram, on which all features are built. Its settings are librosa's defaults.
#pragma once

#include <stddef.h>

enum { SAMPLE_RATE = 22050, FRAME_SAMPLES = 2048, HOP_SAMPLES = 512, MEL_BANDS = 128 };

#define FRAMES_PER_SECOND ((double)SAMPLE_RATE / HOP_SAMPLES)

typedef struct {
    size_t frames;
    float (*decibels)[MEL_BANDS]; // frame t is centred on sample t * HOP_SAMPLES
} Spectrogram;

// Takes mono samples as they come, so that no recording is ever held whole.
typedef struct Analyser Analyser;

Analyser *analyser_new(void);
void analyser_add(Analyser *analyser, const float *samples, size_t count);
// Frees the analyser. The caller frees the decibels.
Spectrogram analyser_finish(Analyser *analyser);

float loudest_in(Spectrogram spectrogram, size_t first_band, size_t end_band);
// Raises whatever is over 80 dB below the loudest value to that level. Returns the loudest.
float limit_dynamic_range(Spectrogram spectrogram);
