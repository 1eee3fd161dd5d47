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
    bool is_report;    // like a report's items.tsv, it has `item label` and a row for each item
    Names *items;      // also those without a category
    Names *categories; // as they are spelt
    ListedLabel *labels;
    size_t count;
} LabelRows;

// The known items, if any, tell which column holds the items. No label at all is an error.
LabelRows read_label_rows(const char *path, Reading how, const Names *known_items);
