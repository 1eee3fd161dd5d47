// Splits the items into districts of similar ones, each small enough for exact kernel regression.
#pragma once

#include "suggest/experts.h"

typedef struct {
    uint32_t *items; // the labelled ones first
    size_t labelled, count;
} District;

typedef struct {
    District *of;
    size_t count;
    uint32_t *items; // what the districts point into
} Districts;

// Each has from 1 to `most_labelled` labelled items.
Districts draw_districts(const Panel *panel, size_t most_labelled);
void districts_free(Districts *districts);
