// What the probabilities say about the labels: which are missing, which look wrong, and how far
// the probabilities can be trusted.
#pragma once

#include "data/labels.h"

size_t likeliest_category(const Matrix *probabilities, size_t item);

typedef struct {
    uint32_t item;
    uint32_t suggested; // the likeliest category that the item lacks
    uint32_t doubted;   // in a contradiction, the least likely that it has
    double strength;
} Finding;

typedef struct {
    Finding *of; // strongest first; free() it
    size_t count;
} Findings;

// One for each unlabelled item.
Findings find_suggestions(const Matrix *probabilities, const Labels *labels);
// One for each item that has an unlikely category and lacks a likely one.
Findings find_contradictions(const Matrix *probabilities, const Labels *labels);
bool is_contradicted(const Matrix *probabilities, const Labels *labels, uint32_t item);

// How one category fares on the labelled items. It counts as suggested where it is likelier than
// not. What is undefined is NAN.
typedef struct {
    size_t suggested;
    double precision, recall, average_precision, auc;
    double chance;     // the average precision that a random order has on average
    bool is_predicted; // better than chance
} Evaluation;

// A new array with an element for each category.
Evaluation *evaluate_categories(const Matrix *probabilities, const Labels *labels);
