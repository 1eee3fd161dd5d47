// The labels as a file lists them, before they are matched with any items.
#pragma once

#include "base/names.h"
#include "sniff/reading.h"

typedef struct {
    uint64_t pair; // item << 32 | category
    double votes;
} ListedLabel;

typedef struct {
    const char *file;
    char *column;      // the name of the categories' column; may be empty
    bool is_chosen;    // it was the user who chose that column
    bool is_report;    // Kindred wrote it, for the items of an earlier step
    bool is_exact;     // under `item category provenance`, each cell is one category
    bool are_found;    // kin-cluster found them, though a user may have renamed them since
    Names *items;      // also those without a category
    Names *categories; // as they are spelt
    ListedLabel *labels;
    size_t count;
} LabelRows;

// The known items, if any, tell which column holds the items. No label at all is an error.
LabelRows read_label_rows(const char *path, Reading how, const Names *known_items);
