// Time-stamped plays, and the sessions that they are cut into.
#pragma once

#include "base/names.h"
#include "import/formats.h"

// Two words, as sort_records() wants them.
typedef struct {
    uint64_t key; // see play_key()
    uint32_t listener, item;
} Play;

// Why a row is no play.
typedef enum { NAMELESS, TIMELESS, SKIPPED, UNWANTED, REPEATED, OMISSIONS } Omission;

typedef struct {
    Play *plays;
    size_t count, capacity;
    Names *listeners, *items; // in normal form; a listener's name may be empty
    size_t left_out[OMISSIONS];
    int64_t precision;     // to which two files agree on the time of a play
    int64_t pause, period; // after which, and at whose multiples, a session ends; or 0
    const char *file;      // the latest
    size_t files, file_start;
} Plays;

// A key sorts as the time does, for the years 1000 to 9999. Its low bits number the file.
enum { FILE_BITS = 15, FILE_MASK = (1 << FILE_BITS) - 1 };
#define TIME_OFFSET (INT64_C(1) << 45)

static inline uint64_t play_key(int64_t time)
{
    return (uint64_t)(time + TIME_OFFSET) << FILE_BITS;
}

Plays plays_new(void);
// Another `file` than the last time, by address, starts the next file.
void plays_add(Plays *plays, const char *file, const Play *added, size_t count,
               const size_t left_out[OMISSIONS]);
// For files that each stand for a listener: makes one listener of those that overlap.
void plays_join_listeners(Plays *plays);

// Writes the sessions, each named after its listener and its first play.
void plays_publish(Plays *plays, Writer *out, const ImportOptions *options, const char *header);
