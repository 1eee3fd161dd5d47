// Lists as sets of items, in a form that depends neither on the order of the rows nor on how the
// items are spelt.
#pragma once

#include "data/events.h"
#include "data/item_sets.h"

typedef struct {
    const Names *items; // from the one in most lists down
    ItemSets lists;     // in an order that looks random; the items of each ascend
} Sample;

// Uses the events up.
Sample sample_of(Events *events);
