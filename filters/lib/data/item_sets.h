// Some sets of items, such as the playlists that are to be continued.
#pragma once

#include <stddef.h>
#include <stdint.h>

// Set i is items[start[i]] up to items[start[i + 1] - 1].
typedef struct {
    size_t count;
    size_t *start;
    uint32_t *items;
} ItemSets;

// From `set << 32 | item` entries, which it reorders. Each set holds an item once, where it first
// stood.
ItemSets item_sets_of(uint64_t *entries, size_t count, size_t sets, size_t items);
