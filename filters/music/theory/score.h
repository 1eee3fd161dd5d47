// Music as it is written, with ties, repeats, endings and parts still to be played out.
#pragma once

#include "music/theory/piece.h"

// Time is counted in ticks, so that tuplets up to 16 add up exactly.
typedef int64_t Ticks;
#define QUARTER INT64_C(691891200)

// These bound what a short text can ask for, and keep the ticks from overflowing.
enum { MAX_QUARTERS = 4096, MAX_PASSES = 32, MAX_PLAYED_SIGNS = 2000000, MAX_GROWTH = 128 };

typedef enum {
    NOTE_SIGN,
    REST_SIGN,
    CHORD_SIGN, // a chord symbol, which holds until the next
    BAR_LINE,
    DOUBLE_BAR,
    REPEAT_START,
    REPEAT_END,
    ENDING,
    PART_START,
} SignKind;

typedef struct {
    uint8_t kind; // SignKind
    Key key;
    bool tied; // to the next note on the same line of the staff
    union {
        struct {
            int8_t pitch;
            int8_t staff_line;
            bool has_accidental;
            bool with_next; // it starts together with the next sign
        };
        Chord chord;
        uint32_t times;  // at either end of a repeat: how often it is played
        uint32_t passes; // of an ending: bit n - 1 if it is played the nth time
        char part;       // from 'A' to 'Z'
    };
    union {
        Ticks length;
        const char *label; // of a chord; not owned
    };
} Sign;

// Signs `from` up to `to` - 1.
typedef struct {
    size_t from, to;
} Passage;

// Starts as {0}.
typedef struct {
    Sign *signs;
    size_t count, capacity;
    Passage *route; // the passages in the order of playing; see music/route.h
    size_t route_length, route_capacity;
} Score;

void score_add(Score *score, Sign sign);
void score_free(Score *score);

// Follows the score's route and adds what sounds to the piece, in order, timed in quarter notes.
void play_score(const Score *score, Piece *piece);
