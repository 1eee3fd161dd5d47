// Which rows or columns of a table are drawn.
#pragma once

#include "data/matrix.h"
#include "plot/figure.h"
#include "plot/request.h"

enum { MAX_CHOSEN = 3 * MAX_NUMBER };

// In the order in which they are drawn.
typedef struct {
    uint32_t ids[MAX_CHOSEN];
    size_t count;
} Choice;

// The choice's count if the id is not in it.
size_t place_in(const Choice *choice, uint32_t id);
// Adds the id unless it is there already, or the choice is full.
void choice_add(Choice *choice, uint32_t id);

// The names that were typed or, if there are none, the first `most`.
Choice choose(const Names *names, Strings typed, size_t most, const char *kind);
// The same for items, which may be typed by id or by title.
Choice choose_items(const Names *ids, const Names *titles, Strings typed, size_t most);
// As choose(), and says in the caption if some are left out: "the 20 largest of 250 categories".
Choice choose_and_tell(Figure *figure, const Names *names, Strings typed, size_t most,
                       const char *kind);
// The indices i of the highest values[i * stride], from the highest down. NAN counts as lowest.
Choice choose_highest(const double *values, size_t count, size_t stride, size_t most);
// The same for the values that are furthest from 0.
Choice choose_largest(const double *values, size_t count, size_t stride, size_t most);
// Each column in turn gets the row that lies furthest from the centre there or, if that is NAN, the
// highest. The matrix has at least `count` rows.
Choice choose_striking(const Matrix *matrix, const Choice *columns, double centre, size_t count);
// -n, or as many of the usual number as fit.
size_t most_bars(const Figure *figure, const Request *request);
