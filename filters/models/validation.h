// Cross-validation: predictions for rows by models that never saw them.
#pragma once

#include "models/folds.h"
#include "models/training.h"

// With NO_FOLD for each row.
Folds no_folds(size_t rows);
// Deals the rows that have a target, by their labels if there are any. Each other row follows its
// group, or gets NO_FOLD.
Folds assign_folds(const Training *training, size_t wanted, uint64_t seed);
// Spreads the rows that have NO_FOLD over the folds, a group at a time.
void assign_the_rest(const Training *training, Folds *folds);

typedef struct {
    Folds folds;
    // Optional: a first stage on the same inputs, whose predictions are then the features,
    const Training *via;
    bool keeps_features; // beside the inputs' own.
    bool wants_via_only; // The first stage is the costly one, and can serve both.
    // Leaving one row out tilts a category's base rate against that row, and where features say
    // little, the pooled predictions rank worse than chance. This gives every fold the same one.
    bool fixes_base_rate;
    // For one of many runs: shows no progress, and leaves the rows with NO_FOLD at 0.
    bool is_trial;
} Validation;

typedef struct {
    Matrix predictions;
    Matrix via_only;   // if asked for: those from the first stage's predictions alone
    size_t unfinished; // the fits in which the solver gave up
} HeldOut;

// Rows with NO_FOLD are predicted by the model of all rows.
HeldOut cross_validate(const Training *training, const Validation *validation);
