// Time-stamped plays, and the lists that they are cut into.
#pragma once

#include "base/names.h"
#include "import/formats.h"

// Two words, as sort_records() wants them.
typedef struct {
    uint64_t key; // see play_key()
    uint32_t listener, item;
} Play;

typedef struct {
    Play *plays;
    size_t count, capacity;
    size_t file_start;
    Names *listeners, *items; // in normal form; a listener's name may be empty
} Plays;

// Sorts as the time does.
static inline uint64_t play_key(int64_t time)
{
    return (uint64_t)time ^ UINT64_C(1) << 63;
}

Plays plays_new(void);
void plays_add(Plays *plays, const Play *added, size_t count);
// Call after each file. If it ran newest first, then so did its plays that share a time stamp.
void plays_end_file(Plays *plays);

// Writes the sessions, each named after its listener and its first play, and frees the plays.
void plays_publish(Plays *plays, Writer *out, const ImportOptions *options, const char *header);
