#include "music/sound/pulse.h"

#include "base/memory.h"
#include "base/threads.h"
#include "music/sound/spectrogram.h"
#include "music/sound/spectrum.h"

#include <math.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum {
    // Long enough that no lag wraps round.
    PADDED_LAGS = 1024,
    // The window is so smooth that one place in this many gives the same mean.
    WINDOW_STEP = 8,
    USUAL_TEMPO = 120,
    FASTEST_TEMPO = 320,
    // The cost of straying from the period, against the reward for meeting an onset.
    TIGHTNESS = 100,
};

#define NO_BEAT SIZE_MAX

VECTORISED static void add_scaled_power(const Spectrum *spectrum, const float *onsets,
                                        const float *window, double share, double *restrict sum)
{
    float energy = 0, *restrict frame = spectrum->frame;
#pragma omp simd reduction(+ : energy)
    for (size_t i = 0; i < LAGS; i++) {
        frame[i] = onsets[i] * window[i];
        energy += frame[i] * frame[i];
    }
    if (energy == 0)
        return;
    spectrum_update(spectrum);
    double scale = share / energy;
    for (size_t bin = 0; bin <= PADDED_LAGS / 2; bin++)
        sum[bin] += scale * spectrum->power[bin];
}

// An autocorrelation is the cosine transform of a power spectrum, so the spectra are added first
// and transformed once.
void mean_autocorrelation(const float *onsets, size_t frames, double correlations[LAGS])
{
    float window[LAGS], *padded = allocate(frames + LAGS, sizeof *padded);
    hann_window(window, LAGS);
    memcpy(padded + LAGS / 2, onsets, frames * sizeof *onsets);

    Spectrum spectrum = spectrum_new(PADDED_LAGS);
    double power[PADDED_LAGS / 2 + 1] = {0};
    for (size_t t = 0; t < frames; t += WINDOW_STEP) {
        size_t span = MIN(WINDOW_STEP, frames - t);
        add_scaled_power(&spectrum, padded + t + span / 2, window, (double)span / (double)frames,
                         power);
    }

    for (size_t bin = 0; bin < PADDED_LAGS; bin++)
        spectrum.frame[bin] = (float)power[MIN(bin, PADDED_LAGS - bin)];
    spectrum_update(&spectrum);
    for (size_t lag = 0; lag < LAGS; lag++)
        correlations[lag] = fmax(spectrum.transform[lag][0] / PADDED_LAGS, 0);
    spectrum_free(&spectrum);
    free(padded);
}

size_t beat_period(const double correlations[LAGS])
{
    size_t best = 0;
    double best_score = -INFINITY;
    for (size_t lag = (size_t)(60 * FRAMES_PER_SECOND / FASTEST_TEMPO) + 1; lag < LAGS; lag++) {
        double octaves = log2(60 * FRAMES_PER_SECOND / (double)lag / USUAL_TEMPO);
        double score = log1p(1e6 * correlations[lag]) - octaves * octaves / 2;
        if (score > best_score) {
            best_score = score;
            best = lag;
        }
    }
    return best;
}

static double deviation_of(const float *values, size_t count)
{
    double sum = 0, squares = 0;
    for (size_t i = 0; i < count; i++) {
        sum += values[i];
        squares += (double)values[i] * values[i];
    }
    return sqrt((squares - sum * sum / (double)count) / (double)(count - 1));
}

// A new array of the onsets in standard deviations, blurred over a 32nd of the period.
static double *beat_rewards(const float *onsets, size_t frames, size_t period)
{
    double *rewards = allocate(frames, sizeof *rewards);
    double deviation = deviation_of(onsets, frames);
    for (size_t step = 0; step <= period / 4; step++) {
        double weight = exp(-pow(32.0 * (double)step / (double)period, 2) / 2) / deviation;
        for (size_t t = step; t < frames; t++) {
            rewards[t] += weight * onsets[t - step];
            rewards[t - step] += step ? weight * onsets[t] : 0;
        }
    }
    return rewards;
}

size_t *track_beats(const float *onsets, size_t frames, size_t period, size_t *count)
{
    size_t shortest = (size_t)rint((double)period / 2), longest = 2 * period;
    double costs[2 * LAGS];
    for (size_t gap = shortest; gap <= longest; gap++)
        costs[gap] = TIGHTNESS * pow(log((double)gap / (double)period), 2);

    // scores[t] becomes that of the best run of beats that ends at frame t.
    double *scores = beat_rewards(onsets, frames, period);
    size_t *previous = allocate(frames, sizeof *previous), last = 0;
    for (size_t t = 0; t < frames; t++) {
        double best = 0;
        previous[t] = NO_BEAT;
        for (size_t gap = shortest; gap <= MIN(longest, t); gap++)
            if (scores[t - gap] - costs[gap] > best) {
                best = scores[t - gap] - costs[gap];
                previous[t] = t - gap;
            }
        scores[t] += best;
        last = scores[t] > scores[last] ? t : last;
    }

    *count = 0;
    for (size_t t = last; t != NO_BEAT; t = previous[t])
        ++*count;
    size_t *beats = allocate(*count, sizeof *beats);
    for (size_t i = *count, t = last; i > 0; t = previous[t])
        beats[--i] = t;
    free(scores);
    free(previous);
    return beats;
}
