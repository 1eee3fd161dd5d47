// What is to be learned from which rows, and the model that results.
#pragma once

#include "data/labels.h"
#include "models/model.h"
#include "models/regression.h"

typedef struct {
    Inputs inputs;
    const Names *features;  // as in a Model
    Matrix targets;         // a row for each row of the inputs; NAN is not trained on
    ModelKind *kinds;       // one for each column of the targets
    const uint32_t *groups; // one for each row and less than their number
    const Labels *labels;   // that the targets come from, if they do
    const Tuning *tuning;
    const uint32_t *folds; // of the rows; NULL if none is held out
    uint32_t held_out;
} Training;

// Sets a whole row to NAN.
void blank_row(const Matrix *matrix, size_t row);
// Targets of 1 and 0, and NAN for items without a label.
Matrix targets_from_labels(const Labels *labels);

bool has_target(const Training *training, size_t row);
size_t count_trainable(const Training *training);

// Sees nothing of the fold that is held out.
Model fit_model(const Training *training);
