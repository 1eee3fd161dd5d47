// Power spectra of frames of one size, through FFTW.
#pragma once

#include <fftw3.h>
#include <stddef.h>

// Each thread needs its own.
typedef struct {
    size_t bins;
    float *frame; // for the caller to fill
    float *power; // `bins` values: half as many as the frame has, and one
    fftwf_complex *transform;
    fftwf_plan plan;
} Spectrum;

// The frame starts as zeros.
Spectrum spectrum_new(size_t size);
// Sets the power from the frame, which stays as it is.
void spectrum_update(const Spectrum *spectrum);
void spectrum_free(Spectrum *spectrum);

// The periodic Hann window.
void hann_window(float *window, size_t size);
