// A matrix of items by categories: affinities, probabilities or centralities.
#pragma once

#include "data/labels.h"
#include "plot/choice.h"

typedef struct {
    Matrix matrix;
    const Names *titles;  // of the rows
    Labels labels;        // `items` is NULL without -l
    const Names *ranking; // the categories from the largest down, which gives them their colours
    enum { AFFINITIES, PROBABILITIES, CENTRALITIES } content;
    const char *quantity, *preposition; // what the values are called: "affinity", "to"
    double neutral;                     // NAN where no value is
} Profiles;

Profiles read_profiles(const Request *request);

// From 1, for the largest category.
double column_rank(const Profiles *profiles, size_t column);
// The labels' id of a column's category, or NO_NAME.
uint32_t column_category(const Profiles *profiles, size_t column);
bool is_labelled(const Profiles *profiles, size_t row, size_t column);
// As in "Affinity to Rock".
const char *column_label(Figure *figure, const Profiles *profiles, size_t column);

// The rows named with --item, which may be left out where there are no more than `most` rows.
// The caption says which labels they have.
Choice choose_subjects(Figure *figure, const Request *request, const Profiles *profiles,
                       size_t most);
// The columns named with --category, or the `most` largest, and each subject's highest.
Choice choose_categories(Figure *figure, const Request *request, const Profiles *profiles,
                         const Choice *subjects, size_t most);
