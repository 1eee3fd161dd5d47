#include "music/sound/rhythm.h"

#include "base/memory.h"
#include "music/sound/pulse.h"
#include "music/sound/spectrum.h"

#include <math.h>
#include <stdlib.h>

enum {
    // Over a wider range, the faint spill of a snare drum into the low register rises as far as the
    // bass drum does, and the accents that mark the bar are lost.
    ONSET_RANGE_DB = 40,
    FEWEST_BEATS = 4,
    // Enough to meet every lag, even the longest.
    MELLIN_SAMPLES = 4096,
};

#define WEAKEST_ONSET_DB 0.5F

const Ratio tempo_ratios[TEMPO_RATIOS] = {{4, 1}, {8, 3}, {3, 1}, {2, 1}, {4, 3}, {3, 2}, {1, 1},
                                          {2, 3}, {3, 4}, {1, 2}, {1, 3}, {3, 8}, {1, 4}};

// The mel bands at which registers part: 220 Hz (A3) and 1760 Hz (A6).
static const size_t register_edges[REGISTERS + 1] = {0, 8, 60, MEL_BANDS};

// The mean rise in decibels of a register's bands from one frame to the next; a fall counts as 0.
static void find_onsets(Spectrogram spectrogram, size_t first, size_t end, float *onsets)
{
    float least = loudest_in(spectrogram, first, end) - ONSET_RANGE_DB;
    for (size_t t = 1; t < spectrogram.frames; t++) {
        const float *now = spectrogram.decibels[t], *before = spectrogram.decibels[t - 1];
        float sum = 0;
#pragma omp simd reduction(+ : sum)
        for (size_t band = first; band < end; band++) {
            float change = now[band] - MAX(before[band], least);
            sum += MAX(change, 0);
        }
        onsets[t] = sum / (float)(end - first);
    }
}

static double between(double from, double to, double share)
{
    return from + (to - from) * share;
}

// A change of tempo stretches the autocorrelation. On a logarithmic axis of lags that is a shift,
// which leaves the magnitudes of the Fourier transform as they are.
static void mellin_transform(const double correlations[LAGS], double magnitudes[MELLIN_SCALES])
{
    Spectrum spectrum = spectrum_new(MELLIN_SAMPLES);
    for (size_t i = 0; i < MELLIN_SAMPLES; i++) {
        double lag = fmin(pow(LAGS, (double)i / (MELLIN_SAMPLES + 1)), LAGS - 1);
        size_t below = MIN((size_t)lag, LAGS - 2);
        double value = between(correlations[below], correlations[below + 1], lag - (double)below);
        spectrum.frame[i] = (float)(value * sqrt(lag) / MELLIN_SAMPLES);
    }
    spectrum_update(&spectrum);
    for (size_t scale = 0; scale < MELLIN_SCALES; scale++)
        magnitudes[scale] = sqrtf(spectrum.power[scale]);
    spectrum_free(&spectrum);
}

// The mean course of the onsets from one beat to the next, scaled to a peak of 1.
static void beat_profile(const float *onsets, const size_t *beats, size_t count,
                         double profile[BEAT_BINS])
{
    double peak = 0;
    for (size_t bin = 0; bin < BEAT_BINS; bin++) {
        profile[bin] = 0;
        for (size_t i = 0; i + 1 < count; i++) {
            size_t place = bin * (beats[i + 1] - beats[i]), t = beats[i] + place / BEAT_BINS;
            profile[bin] +=
                between(onsets[t], onsets[t + 1], (double)(place % BEAT_BINS) / BEAT_BINS);
        }
        peak = fmax(peak, profile[bin]);
    }
    for (size_t bin = 0; peak > 0 && bin < BEAT_BINS; bin++)
        profile[bin] /= peak;
}

// Between whole lags it is linear in tempo, which is 1 / lag.
static double correlation_at(const double correlations[LAGS], double lag)
{
    if (lag < 1 || lag >= LAGS - 1)
        return 0;
    size_t below = (size_t)lag;
    double share = (lag - (double)below) * (double)(below + 1) / lag;
    return between(correlations[below], correlations[below + 1], share);
}

// The slope of the least-squares line through the beats. It is finer than a whole number of frames,
// whose error a span of four beats would multiply.
static double fitted_period(const size_t *beats, size_t count)
{
    double products = 0, squares = 0;
    for (size_t i = 0; i < count; i++) {
        double from_middle = (double)i - (double)(count - 1) / 2;
        products += from_middle * (double)beats[i];
        squares += from_middle * from_middle;
    }
    return products / squares;
}

double rhythm_features(Spectrogram spectrogram, double features[RHYTHM_FEATURES])
{
    size_t frames = spectrogram.frames, count = 0, audible = 0;
    // The mean of the registers' onsets gives the bass drum as much say in where the beat is as the
    // cymbals, which fill far more mel bands.
    float *onsets = allocate((REGISTERS + 1) * frames, sizeof *onsets);
    float *mean = onsets + REGISTERS * frames;
    for (size_t r = 0; r < REGISTERS; r++) {
        find_onsets(spectrogram, register_edges[r], register_edges[r + 1], onsets + r * frames);
        for (size_t t = 0; t < frames; t++)
            mean[t] += onsets[r * frames + t] / REGISTERS;
    }
    double correlations[LAGS], period = NAN;
    mean_autocorrelation(mean, frames, correlations);
    size_t *beats = track_beats(mean, frames, beat_period(correlations), &count);
    for (size_t i = 0; i < count; i++)
        audible += mean[beats[i]] >= WEAKEST_ONSET_DB;

    if (audible >= FEWEST_BEATS) {
        period = fitted_period(beats, count);
        mellin_transform(correlations, features);
        double *profiles = features + MELLIN_SCALES,
               *ratios = profiles + (size_t)REGISTERS * BEAT_BINS;
        for (size_t r = 0; r < REGISTERS; r++) {
            beat_profile(onsets + r * frames, beats, count, profiles + r * BEAT_BINS);
            mean_autocorrelation(onsets + r * frames, frames, correlations);
            for (size_t i = 0; i < TEMPO_RATIOS; i++)
                *ratios++ = correlation_at(correlations, period * tempo_ratios[i].denominator /
                                                             tempo_ratios[i].numerator);
        }
    }
    free(beats);
    free(onsets);
    return 60 * FRAMES_PER_SECOND / period;
}
