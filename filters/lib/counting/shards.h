// Checks that files which are counted together could be counted apart: each list is in one of them.
#pragma once

#include "data/events.h"

typedef struct Shards Shards;

Shards *shards_new(const char *const *paths, size_t count, size_t memory);
// Is shown the events as they are read.
RecordVisitor shards_add;
// Fails if a list is in two files, and names those that give no pair.
void shards_check(Shards *shards, const Events *events);
