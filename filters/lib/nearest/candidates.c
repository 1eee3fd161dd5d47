#include "nearest/candidates.h"

#include "base/heap.h"
#include "base/memory.h"
#include "base/messages.h"
#include "base/threads.h"

enum { PARTS = 4, MAX_NEIGHBOURS = 30000000 };

// Adds a term, and keeps what rounding drops from the sum (Knuth's two-sum).
static inline void add_exactly(double *sum, double *dropped, double term)
{
    double total = *sum + term, added = total - *sum;
    *dropped += (*sum - (total - added)) + (term - added);
    *sum = total;
}

// The same differences in other columns give the same distance, so that ties stay ties.
VECTORISED static double distance_between(const double *a, const double *b, size_t columns)
{
    double sums[PARTS] = {0}, dropped[PARTS] = {0};
    size_t column = 0;
    for (; column + PARTS <= columns; column += PARTS) {
#pragma omp simd
        for (size_t part = 0; part < PARTS; part++) {
            double gap = a[column + part] - b[column + part];
            add_exactly(&sums[part], &dropped[part], gap * gap);
        }
    }
    double sum = sums[0], rest = dropped[0];
    for (size_t part = 1; part < PARTS; part++) {
        add_exactly(&sum, &rest, sums[part]);
        rest += dropped[part];
    }
    for (; column < columns; column++)
        add_exactly(&sum, &rest, (a[column] - b[column]) * (a[column] - b[column]));
    return sqrt(sum + rest);
}

static bool is_further(Neighbour a, Neighbour b)
{
    return is_nearer(b, a);
}

DEFINE_HEAP(furthest, Neighbour, is_further)

void candidates_clear(const Space *space, Neighbour *heap)
{
    for (size_t i = 0; i < space->wanted; i++)
        heap[i] = (Neighbour){INFINITY, NO_NAME, NO_NAME};
}

void candidates_offer(const Space *space, Neighbour *heap, uint32_t row, uint32_t other)
{
    if (other == row)
        return;
    const Matrix *matrix = space->matrix;
    double distance =
        distance_between(matrix_row(matrix, row), matrix_row(matrix, other), matrix->columns);
    Neighbour newcomer = {distance, other, rank_of(space, other)};
    if (is_nearer(newcomer, heap[0]))
        furthest_replace_root(heap, space->wanted, newcomer);
}

void candidates_sort(const Space *space, Neighbour *heap)
{
    furthest_sort(heap, space->wanted);
}

NeighbourLists neighbour_lists_new(size_t size, size_t each)
{
    NeighbourLists lists = {size, each, allocate(size * each, sizeof(Neighbour))};
    candidates_clear(&(Space){.wanted = size * each}, lists.neighbours);
    return lists;
}

void neighbour_lists_add(NeighbourLists *lists, uint32_t point, uint32_t other, double distance)
{
    Neighbour *heap = lists->neighbours + point * lists->each, newcomer = {distance, other, other};
    if (other != point && is_nearer(newcomer, heap[0]))
        furthest_replace_root(heap, lists->each, newcomer);
}

void neighbour_lists_sort(NeighbourLists *lists)
{
#pragma omp parallel for if (lists->size * lists->each > 100000)
    for (size_t point = 0; point < lists->size; point++)
        furthest_sort(lists->neighbours + point * lists->each, lists->each);
}

void require_neighbour_count(size_t items, size_t each)
{
    if (items * each > MAX_NEIGHBOURS)
        fail("%zu neighbours for each of %zu items are more than %d in all; lower -n or use --item",
             each, items, MAX_NEIGHBOURS);
}
