#include "music/sound/features.h"

#include "base/memory.h"

#include <math.h>
#include <stdlib.h>

// The dither in 16-bit silence reaches about -70.
#define LOUDEST_SILENCE_DB (-60)

static const char *const register_names[REGISTERS] = {"low", "mid", "high"};

static void add_and_free(Names *names, char *name)
{
    names_add(names, text_of(name));
    free(name);
}

static void name_statistics(Names *names, const char *family)
{
    for (int k = 0; k < MFCCS; k++)
        add_and_free(names, format_string("%s_mean_%d", family, k));
    for (int i = 0; i < MFCCS; i++)
        for (int k = i; k < MFCCS; k++)
            add_and_free(names, format_string("%s_cov_%d_%d", family, i, k));
}

static void name_rhythm(Names *names)
{
    for (int scale = 0; scale < MELLIN_SCALES; scale++)
        add_and_free(names, format_string("mellin_%d", scale));
    for (int r = 0; r < REGISTERS; r++)
        for (int bin = 0; bin < BEAT_BINS; bin++)
            add_and_free(names, format_string("beat_%s_%d", register_names[r], bin));
    for (int r = 0; r < REGISTERS; r++)
        for (const Ratio *ratio = tempo_ratios; ratio < tempo_ratios + TEMPO_RATIOS; ratio++)
            add_and_free(names, format_string("ratio_%s_%d:%d", register_names[r], ratio->numerator,
                                              ratio->denominator));
}

Names *feature_names(FeatureSet set)
{
    Names *names = names_new();
    if (set != ONLY_RHYTHM) {
        name_statistics(names, "mfcc");
        name_statistics(names, "delta");
    }
    if (set != ONLY_TIMBRE)
        name_rhythm(names);
    return names;
}

static size_t frames_in(size_t seconds)
{
    return seconds * SAMPLE_RATE / HOP_SAMPLES;
}

static Gap describe_clip(Spectrogram spectrogram, FeatureSet set, Clip *clip)
{
    clip->duration = (double)(spectrogram.frames - 1) / FRAMES_PER_SECOND;
    clip->tempo = NAN;
    for (size_t i = 0; i < LENGTH(clip->features); i++)
        clip->features[i] = NAN;

    if (spectrogram.frames <= frames_in(LEAST_TIMBRE_SECONDS))
        return TOO_SHORT;
    if (limit_dynamic_range(spectrogram) <= LOUDEST_SILENCE_DB)
        return SILENT;
    if (set != ONLY_RHYTHM)
        timbre_features(spectrogram, clip->features);
    if (set == ONLY_TIMBRE)
        return NO_GAP;

    if (spectrogram.frames <= frames_in(LEAST_RHYTHM_SECONDS))
        return TOO_SHORT_FOR_RHYTHM;
    clip->tempo =
        rhythm_features(spectrogram, clip->features + (set == ONLY_RHYTHM ? 0 : TIMBRE_FEATURES));
    return isnan(clip->tempo) ? NO_BEATS : NO_GAP;
}

Clips describe_clips(Spectrogram spectrogram, FeatureSet set, size_t clip_seconds)
{
    size_t whole = 0;
    while (clip_seconds && frames_in((whole + 1) * clip_seconds) < spectrogram.frames)
        whole++;
    Clips result = {.count = MAX(whole, 1)};
    result.clips = allocate(result.count, sizeof *result.clips);
    size_t frames = whole ? frames_in(clip_seconds) + 1 : spectrogram.frames;
    for (size_t i = 0; i < result.count; i++) {
        Clip *clip = &result.clips[i];
        clip->start = i * clip_seconds;
        Spectrogram part = {frames, spectrogram.decibels + frames_in(clip->start)};
        // The next clip may start with this one's last frame, and needs it unchanged.
        float last[MEL_BANDS];
        memcpy(last, part.decibels[frames - 1], sizeof last);
        clip->gap = describe_clip(part, set, clip);
        memcpy(part.decibels[frames - 1], last, sizeof last);
    }
    if (whole)
        result.seconds_left_over =
            (double)(spectrogram.frames - 1 - frames_in(whole * clip_seconds)) / FRAMES_PER_SECOND;
    return result;
}
