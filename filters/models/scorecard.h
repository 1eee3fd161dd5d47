// Predictions held against labels. Items without a label, and NA, are not scored.
#pragma once

#include "algebra/scores.h"
#include "data/labels.h"

#define MEASURE_NAMES                                                                              \
    "auc|average_precision|accuracy|balanced_accuracy|log_loss|recall|auc_low|auc_high|p_value|"   \
    "items"

typedef struct {
    const Matrix *predictions;
    const Labels *labels; // of the same items
    uint32_t *category;   // of each column, or NO_NAME
    size_t matches;       // the columns that have one
} Comparison;

// Matches columns to categories by name.
Comparison compare(const Matrix *predictions, const Labels *labels);

// For a fair contest: turns to NA each row that another of the matrices lacks, or has an NA in.
void keep_common_rows(Matrix *matrices, size_t count);

Roc column_roc(const Comparison *comparison, size_t column);

// Zeros, with a row for each of these columns and one named "(all)". Bars part the measures.
Matrix blank_card(const Names *columns, const char *measure_names);

// MEASURE_NAMES for each column, as a yes or no question, and a last row, "(all)", with their
// means. Its accuracies, though, are those of naming each item's highest column.
Matrix scorecard(const Comparison *comparison);

// Columns by categories: the AUC of each column alone as a score for each category.
Matrix cross_auc(const Comparison *comparison);
