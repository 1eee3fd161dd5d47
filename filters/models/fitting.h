// A model of many outputs, from the rows that may be trained on.
#pragma once

#include "models/training.h"

// Sees nothing of the rows that are held out, if any are.
Model fit_model(const Training *training, const bool *is_held_out);
