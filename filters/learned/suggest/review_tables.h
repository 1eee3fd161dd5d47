// What a review finds, as tables (docs/suggest.md). A NULL path is standard output.
#pragma once

#include "learned/suggest/evaluation.h"
#include "learned/suggest/review.h"

#define EVALUATION_HEADER                                                                          \
    "category items suggested precision recall average_precision auc chance predicted"
#define SUGGESTIONS_HEADER "item category probability"
#define DOUBTS_HEADER "item category probability suggestion suggestion_probability lists"

void save_evaluation(const char *path, Evaluations evaluations, const Labels *labels);
// The first `most` of them.
void save_findings(const char *path, const char *header, const Review *review, Finder *finder,
                   size_t most);
void save_members(const char *path, const Review *review);
