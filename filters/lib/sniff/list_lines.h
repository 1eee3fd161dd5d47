// What a file of one list a line holds besides items.
#pragma once

#include "sniff/head.h"
#include "sniff/reading.h"

typedef enum { FIRST_CELL_AUTO, FIRST_CELL_ITEM, FIRST_CELL_ID } FirstCell;

typedef struct {
    Dialect dialect;
    const char *mark;    // between the items within a cell, for split_cell(); or NULL
    size_t lines_before; // the first list
    bool has_ids;        // the first cell names the list
    bool is_numbered;    // that was guessed, as each is a number
    bool is_padded;      // all lines are as wide, and nan and the like fill them up
    // For a column of True and False for each item: the header's cells, as new strings.
    char **items;
    size_t item_count;
} ListLines;

// The text is the first lines after those that were skipped. What is assumed is said on stderr.
ListLines sniff_list_lines(const char *file, Text text, size_t skipped, Reading how,
                           FirstCell first_cell);
