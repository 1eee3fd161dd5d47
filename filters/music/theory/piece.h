// Music as it sounds: notes, chords and rests in time.
#pragma once

#include "base/unique_names.h"
#include "music/theory/chord.h"

// A rest has neither a pitch nor a chord.
typedef struct {
    double onset, duration;
    const char *label; // the chord's, where it is to be written out; not owned
    Chord chord;
    Key key;
    int16_t pitch; // MIDI, or NO_PITCH
} Event;

// Starts as {0}; free `events` when done.
typedef struct {
    Event *events;
    size_t count, capacity;
} Piece;

// Piece i has name i.
typedef struct {
    Names *names;
    UniqueNames taken; // the same names
    Names *labels;     // holds the events' labels
    Piece *pieces;
    size_t count, capacity;
    size_t estimated_keys;
} Repertoire;

static inline bool is_note(const Event *event)
{
    return event->pitch != NO_PITCH;
}

static inline bool is_chord(const Event *event)
{
    return event->chord.triad != NO_CHORD;
}

void piece_add(Piece *piece, Event event);
// By onset, keeping the order of events that start together.
void piece_sort(Piece *piece);
// To the events that have none.
void give_key(Piece *piece, Key key);

Repertoire repertoire_new(void);
// Adds an empty piece, named by its title. The result is valid until the next piece is added.
Piece *repertoire_add(Repertoire *repertoire, Text title);
