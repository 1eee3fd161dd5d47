// Sound files, through libsndfile and soxr. The path "-" is standard input.
#pragma once

#include "music/sound/spectrogram.h"

// Fails if the file cannot be opened as sound, or is cut short. A pipe is left unread.
void check_recording(const char *path);

// Mixes the channels, resamples and analyses. There is always at least one frame.
Spectrogram read_recording(const char *path);
