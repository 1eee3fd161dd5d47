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

static void lay_out_rhythm(const Rhythm *rhythm, double *features)
{
    memcpy(features, rhythm->mellin, sizeof rhythm->mellin);
    features += sizeof rhythm->mellin / sizeof *features;
    memcpy(features, rhythm->beat_profiles, sizeof rhythm->beat_profiles);
    features += sizeof rhythm->beat_profiles / sizeof *features;
    memcpy(features, rhythm->tempogram_ratios, sizeof rhythm->tempogram_ratios);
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

    Rhythm rhythm;
    if (spectrogram.frames <= frames_in(LEAST_RHYTHM_SECONDS))
        return TOO_SHORT_FOR_RHYTHM;
    if (!find_rhythm(spectrogram, &rhythm))
        return NO_BEATS;
    clip->tempo = rhythm.tempo;
    lay_out_rhythm(&rhythm, clip->features + (set == ONLY_RHYTHM ? 0 : TIMBRE_FEATURES));
    return NO_GAP;
}

Clips describe_clips(Spectrogram spectrogram, FeatureSet set, size_t clip_seconds)
{
    size_t whole = 0;
    while (clip_seconds && frames_in((whole + 1) * clip_seconds) < spectrogram.frames)
        whole++;
    Clips result = {.count = MAX(whole, 1)};
    result.clips = allocate(result.count, sizeof *result.clips);
    if (!whole) {
        result.clips->gap = describe_clip(spectrogram, set, result.clips);
        return result;
    }

    // Neighbours share a frame, so each clip is described from a copy.
    Spectrogram copy = {.frames = frames_in(clip_seconds) + 1};
    copy.decibels = allocate(copy.frames, sizeof *copy.decibels);
    for (size_t i = 0; i < whole; i++) {
        Clip *clip = &result.clips[i];
        clip->start = i * clip_seconds;
        memcpy(copy.decibels, spectrogram.decibels + frames_in(clip->start),
               copy.frames * sizeof *copy.decibels);
        clip->gap = describe_clip(copy, set, clip);
    }
    free(copy.decibels);
    result.seconds_left_over =
        (double)(spectrogram.frames - 1 - frames_in(whole * clip_seconds)) / FRAMES_PER_SECOND;
    return result;
}
