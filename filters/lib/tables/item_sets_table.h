// Sets of items as tables: a column of items, and perhaps one that says which list each is in.
#pragma once

#include "base/names.h"
#include "data/item_sets.h"
#include "tables/table.h"

// The sets' members are numbered as `ids`, and are given by id or title. Those that are not among
// them are counted on stderr. *lists becomes the names of the sets, or NULL if there is just one,
// as there always is if `lists` is NULL. With `lists`, disliked and unplayed items are left out.
ItemSets read_item_sets(const char *path, Reading how, const Names *ids, const Names *titles,
                        const Names **lists);

// One set, of the items that the user typed. One that is not there is an error.
ItemSets typed_item_set(const char *const *typed, size_t count, const Names *ids,
                        const Names *titles);
