#include "music/sound/spectrum.h"

#include "base/memory.h"
#include "base/threads.h"

#include <math.h>
#include <stdlib.h>

Spectrum spectrum_new(size_t size)
{
    Spectrum spectrum = {.bins = size / 2 + 1};
    spectrum.frame = allocate_aligned(size, sizeof *spectrum.frame);
    spectrum.power = allocate_aligned(spectrum.bins, sizeof *spectrum.power);
    spectrum.transform = allocate_aligned(spectrum.bins, sizeof *spectrum.transform);
    // A plan chosen by timing would round differently from run to run.
#pragma omp critical(fftw_planner)
    spectrum.plan =
        fftwf_plan_dft_r2c_1d((int)size, spectrum.frame, spectrum.transform, FFTW_ESTIMATE);
    return spectrum;
}

VECTORISED static void square_magnitudes(const float *pairs, size_t count, float *restrict squares)
{
    for (size_t i = 0; i < count; i++)
        squares[i] = pairs[2 * i] * pairs[2 * i] + pairs[2 * i + 1] * pairs[2 * i + 1];
}

void spectrum_update(const Spectrum *spectrum)
{
    fftwf_execute(spectrum->plan);
    square_magnitudes((const float *)spectrum->transform, spectrum->bins, spectrum->power);
}

void spectrum_free(Spectrum *spectrum)
{
#pragma omp critical(fftw_planner)
    fftwf_destroy_plan(spectrum->plan);
    free(spectrum->frame);
    free(spectrum->power);
    free(spectrum->transform);
}

void hann_window(float *window, size_t size)
{
    for (size_t i = 0; i < size; i++)
        window[i] = (float)(0.5 - 0.5 * cos(2 * M_PI * (double)i / (double)size));
}
