// Periodicity and beats of an onset signal: how sharply the sound swells at each frame.
#pragma once

#include <stddef.h>

// About 8.9 seconds of frames.
enum { LAGS = 384 };

// The mean of the tempogram: the autocorrelations of the LAGS frames about each frame, under a
// Hann window, each scaled to 1 at lag 0.
void mean_autocorrelation(const float *onsets, size_t frames, double correlations[LAGS]);

// The frames between beats: the lag that best joins a high correlation with a moderate tempo.
size_t beat_period(const double correlations[LAGS]);

// Ellis's beat tracker ("Beat tracking by dynamic programming", 2007). Returns a new array of the
// beats' frames, in order.
size_t *track_beats(const float *onsets, size_t frames, size_t period, size_t *count);
