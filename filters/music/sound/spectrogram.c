#include "music/sound/spectrogram.h"

#include "base/memory.h"
#include "base/threads.h"
#include "music/sound/spectrum.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { DYNAMIC_RANGE_DB = 80, WIDEST_FILTER = 64 };

#define LEAST_POWER 1e-10F

// A triangle of unit area over some consecutive bins of the spectrum.
typedef struct {
    size_t first, count;
    float weights[WIDEST_FILTER];
} MelFilter;

struct Analyser {
    Spectrum spectrum;
    MelFilter filters[MEL_BANDS];
    float window[FRAME_SAMPLES];
    float waiting[FRAME_SAMPLES];
    size_t waiting_count;
    Spectrogram result;
    size_t capacity;
};

// Slaney's mel scale is linear up to 1000 Hz, which is 15 mels, and then grows 6.4 times in 27.
static double band_edge_hertz(size_t edge)
{
    double highest = 15 + 27 * log(SAMPLE_RATE / 2.0 / 1000) / log(6.4);
    double mels = highest * (double)edge / (MEL_BANDS + 1);
    return 1000 * (mels < 15 ? mels / 15 : pow(6.4, (mels - 15) / 27));
}

static MelFilter mel_filter(size_t band)
{
    const double bin_hertz = (double)SAMPLE_RATE / FRAME_SAMPLES;
    double low = band_edge_hertz(band), peak = band_edge_hertz(band + 1),
           high = band_edge_hertz(band + 2);
    MelFilter filter = {.first = (size_t)ceil(low / bin_hertz)};
    filter.count = (size_t)(high / bin_hertz) + 1 - filter.first;
    for (size_t i = 0; i < filter.count; i++) {
        double hertz = (double)(filter.first + i) * bin_hertz;
        double height = fmin((hertz - low) / (peak - low), (high - hertz) / (high - peak));
        filter.weights[i] = (float)(height * 2 / (high - low));
    }
    return filter;
}

Analyser *analyser_new(void)
{
    Analyser *analyser = allocate(1, sizeof *analyser);
    analyser->spectrum = spectrum_new(FRAME_SAMPLES);
    for (size_t band = 0; band < MEL_BANDS; band++)
        analyser->filters[band] = mel_filter(band);
    hann_window(analyser->window, FRAME_SAMPLES);
    analyser->waiting_count = FRAME_SAMPLES / 2; // zeros, which centre the first frame
    return analyser;
}

VECTORISED static void analyse_frame(const Analyser *analyser, float *restrict decibels)
{
    float *restrict frame = analyser->spectrum.frame;
    for (size_t i = 0; i < FRAME_SAMPLES; i++)
        frame[i] = analyser->waiting[i] * analyser->window[i];
    spectrum_update(&analyser->spectrum);

    for (size_t band = 0; band < MEL_BANDS; band++) {
        const MelFilter *filter = &analyser->filters[band];
        const float *bins = analyser->spectrum.power + filter->first;
        float power = 0;
        for (size_t i = 0; i < filter->count; i++)
            power += filter->weights[i] * bins[i];
        decibels[band] = (float)(10 / M_LN10) * logf(MAX(power, LEAST_POWER));
    }
}

void analyser_add(Analyser *analyser, const float *samples, size_t count)
{
    Spectrogram *result = &analyser->result;
    for (size_t used = 0; used < count;) {
        size_t taken = MIN(count - used, FRAME_SAMPLES - analyser->waiting_count);
        memcpy(analyser->waiting + analyser->waiting_count, samples + used, taken * sizeof(float));
        analyser->waiting_count += taken;
        used += taken;
        if (analyser->waiting_count < FRAME_SAMPLES)
            break;

        result->decibels = grow(result->decibels, &analyser->capacity, result->frames + 1,
                                sizeof *result->decibels);
        analyse_frame(analyser, result->decibels[result->frames++]);
        analyser->waiting_count -= HOP_SAMPLES;
        memmove(analyser->waiting, analyser->waiting + HOP_SAMPLES,
                analyser->waiting_count * sizeof(float));
    }
}

Spectrogram analyser_finish(Analyser *analyser)
{
    static const float silence[FRAME_SAMPLES / 2];
    analyser_add(analyser, silence, LENGTH(silence));
    Spectrogram result = analyser->result;
    spectrum_free(&analyser->spectrum);
    free(analyser);
    return result;
}

float loudest_in(Spectrogram spectrogram, size_t first_band, size_t end_band)
{
    float by_band[MEL_BANDS];
    memcpy(by_band, spectrogram.decibels[0], sizeof by_band);
    for (size_t t = 1; t < spectrogram.frames; t++)
        for (size_t band = first_band; band < end_band; band++)
            by_band[band] = MAX(by_band[band], spectrogram.decibels[t][band]);
    float loudest = by_band[first_band];
    for (size_t band = first_band; band < end_band; band++)
        loudest = MAX(loudest, by_band[band]);
    return loudest;
}

float limit_dynamic_range(Spectrogram spectrogram)
{
    float loudest = loudest_in(spectrogram, 0, MEL_BANDS), least = loudest - DYNAMIC_RANGE_DB;
    for (size_t t = 0; t < spectrogram.frames; t++)
        for (size_t band = 0; band < MEL_BANDS; band++)
            spectrogram.decibels[t][band] = MAX(spectrogram.decibels[t][band], least);
    return loudest;
}
