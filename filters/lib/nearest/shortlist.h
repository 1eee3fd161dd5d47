// The rows that single precision cannot rule out as one row's neighbours. Most are outdone later in
// the search, so they are measured exactly only at its end, or when too many have gathered.
#pragma once

#include "nearest/candidates.h"

typedef struct {
    float square; // at most its squared distance, but for the blur
    uint32_t row;
} Candidate;

typedef struct {
    const Space *space;
    float rounding; // bounds the relative error of a sum over all axes
    size_t capacity;

    uint32_t row;
    Neighbour *heap;
    float slack;  // what rounding may take from a squared distance, however small
    float blur;   // how far rounding the coordinates may have moved this row and one near it
    float limit;  // no row matters whose square is above this
    float *least; // a heap of the lowest squares so far, with their highest on top
    Candidate *candidates;
    size_t count;
} Shortlist;

Shortlist shortlist_new(const Space *space, float rounding);
void shortlist_free(Shortlist *list);

// Begins anew for a row whose coordinates have this sum of squares.
void shortlist_start(Shortlist *list, uint32_t row, Neighbour *heap, float squared_length);
void shortlist_add(Shortlist *list, Candidate candidate);
// Offers the candidates that are left to the heap.
void shortlist_settle(Shortlist *list);
