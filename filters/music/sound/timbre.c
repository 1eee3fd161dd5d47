#include "music/sound/timbre.h"

#include "base/memory.h"
#include "base/threads.h"

#include <math.h>
#include <stdlib.h>

typedef struct {
    double at[MFCCS];
} Cepstrum;

// The orthonormal DCT-II of each frame, cut to its first coefficients.
VECTORISED static void find_cepstra(Spectrogram spectrogram, Cepstrum *cepstra)
{
    Cepstrum basis[MEL_BANDS];
    for (int band = 0; band < MEL_BANDS; band++)
        for (int k = 0; k < MFCCS; k++)
            basis[band].at[k] =
                sqrt((k ? 2.0 : 1.0) / MEL_BANDS) * cos(M_PI * k * (band + 0.5) / MEL_BANDS);

    for (size_t t = 0; t < spectrogram.frames; t++) {
        Cepstrum sum = {0};
        for (size_t band = 0; band < MEL_BANDS; band++)
#pragma GCC unroll 5
            for (size_t k = 0; k < MFCCS; k++)
                sum.at[k] += spectrogram.decibels[t][band] * basis[band].at[k];
        cepstra[t] = sum;
    }
}

// The slope of the least-squares line through the DELTA_FRAMES frames nearest to each.
static void find_deltas(const Cepstrum *cepstra, size_t frames, Cepstrum *deltas)
{
    const size_t reach = DELTA_FRAMES / 2;
    const double squared_steps = DELTA_FRAMES * (DELTA_FRAMES * DELTA_FRAMES - 1) / 12.0;
    for (size_t t = 0; t < frames; t++) {
        size_t centre = MIN(MAX(t, reach), frames - 1 - reach);
        Cepstrum slope = {0};
        for (size_t step = 1; step <= reach; step++)
            for (size_t k = 0; k < MFCCS; k++)
                slope.at[k] += (double)step / squared_steps *
                               (cepstra[centre + step].at[k] - cepstra[centre - step].at[k]);
        deltas[t] = slope;
    }
}

VECTORISED static void summarise(const Cepstrum *cepstra, size_t frames, double *statistics)
{
    Cepstrum mean = {0};
    for (size_t t = 0; t < frames; t++)
        for (size_t k = 0; k < MFCCS; k++)
            mean.at[k] += cepstra[t].at[k];
    for (size_t k = 0; k < MFCCS; k++)
        *statistics++ = mean.at[k] /= (double)frames;

    Cepstrum products[MFCCS] = {0};
    for (size_t t = 0; t < frames; t++) {
        Cepstrum centred;
        for (size_t k = 0; k < MFCCS; k++)
            centred.at[k] = cepstra[t].at[k] - mean.at[k];
        for (size_t i = 0; i < MFCCS; i++)
            for (size_t k = 0; k < MFCCS; k++)
                products[i].at[k] += centred.at[i] * centred.at[k];
    }
    for (size_t i = 0; i < MFCCS; i++)
        for (size_t k = i; k < MFCCS; k++)
            *statistics++ = products[i].at[k] / (double)(frames - 1);
}

void timbre_features(Spectrogram spectrogram, double features[TIMBRE_FEATURES])
{
    size_t frames = spectrogram.frames;
    Cepstrum *cepstra = allocate(frames, sizeof *cepstra);
    Cepstrum *deltas = allocate(frames, sizeof *deltas);
    find_cepstra(spectrogram, cepstra);
    find_deltas(cepstra, frames, deltas);
    summarise(cepstra, frames, features);
    summarise(deltas, frames, features + MFCC_STATISTICS);
    free(cepstra);
    free(deltas);
}
