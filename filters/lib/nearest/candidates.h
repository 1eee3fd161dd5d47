// The nearest rows to one row that have been met so far.
#pragma once

#include "data/matrix.h"

#include <math.h>

typedef struct {
    double distance;
    uint32_t row;
    uint32_t rank; // the lower wins a tie
} Neighbour;

// The rows among which a search takes place.
typedef struct {
    const Matrix *matrix;
    const uint32_t *ranks; // for each row; if NULL, its number
    size_t wanted;         // neighbours for each row; at least 1
} Space;

// A heap with the furthest on top, which starts out full of vacancies.
void candidates_clear(const Space *space, Neighbour *heap);
// Measures the distance between the rows, and keeps `other` if it is near enough.
void candidates_offer(const Space *space, Neighbour *heap, uint32_t row, uint32_t other);
// Turns the heap into a list, nearest first and vacancies last.
void candidates_sort(const Space *space, Neighbour *heap);

// Each point's nearest others, nearest first and vacancies last.
typedef struct {
    size_t size, each;
    Neighbour *neighbours; // those of point i from i * each on
} NeighbourLists;

// For neighbours that are given, in any order: add them all, then sort. A point is not its own
// neighbour.
NeighbourLists neighbour_lists_new(size_t size, size_t each);
void neighbour_lists_add(NeighbourLists *lists, uint32_t point, uint32_t other, double distance);
void neighbour_lists_sort(NeighbourLists *lists);

static inline bool is_nearer(Neighbour a, Neighbour b)
{
    return a.distance < b.distance || (a.distance == b.distance && a.rank < b.rank);
}

static inline bool is_vacancy(Neighbour neighbour)
{
    return neighbour.row == NO_NAME;
}

static inline uint32_t rank_of(const Space *space, uint32_t row)
{
    return space->ranks ? space->ranks[row] : row;
}

// Fails if that many neighbours for each of that many items would take too much memory.
void require_neighbour_count(size_t items, size_t each);
