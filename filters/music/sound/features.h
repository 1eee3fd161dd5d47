// All the features of a recording, or of each clip of it.
#pragma once

#include "base/names.h"
#include "music/sound/rhythm.h"
#include "music/sound/timbre.h"

enum { LEAST_TIMBRE_SECONDS = 1, LEAST_RHYTHM_SECONDS = 4 };

typedef enum { ALL_FEATURES, ONLY_TIMBRE, ONLY_RHYTHM } FeatureSet;

// Why some of a clip's features are NAN.
typedef enum { NO_GAP, SILENT, TOO_SHORT, TOO_SHORT_FOR_RHYTHM, NO_BEATS } Gap;

typedef struct {
    size_t start;    // in seconds
    double duration; // in seconds, to the nearest frame
    double tempo;    // NAN if unknown
    Gap gap;
    double features[TIMBRE_FEATURES + RHYTHM_FEATURES]; // in the order of feature_names()
} Clip;

typedef struct {
    Clip *clips;
    size_t count;
    double seconds_left_over;
} Clips;

Names *feature_names(FeatureSet set);

// Describes each whole clip of this length, or the recording as one if it is shorter or the length
// is 0. Changes the spectrogram. The caller frees the clips.
Clips describe_clips(Spectrogram spectrogram, FeatureSet set, size_t clip_seconds);
