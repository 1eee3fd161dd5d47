// Whether a sound file was cut short, which libsndfile passes over in silence.
#pragma once

#include "base/text.h"

// True only where the file's own structure promises more than it holds. FLAC is not looked at,
// since its decoder finds out.
bool is_truncated(Text file);
