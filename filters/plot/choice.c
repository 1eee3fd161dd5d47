#include "plot/choice.h"

#include "base/memory.h"
#include "base/sort.h"
#include "names/matcher.h"

#include <float.h>

size_t place_in(const Choice *choice, uint32_t id)
{
    size_t place = 0;
    while (place < choice->count && choice->ids[place] != id)
        place++;
    return place;
}

void choice_add(Choice *choice, uint32_t id)
{
    if (place_in(choice, id) == choice->count && choice->count < MAX_CHOSEN)
        choice->ids[choice->count++] = id;
}

Choice choose(const Names *names, Strings typed, size_t most, const char *kind)
{
    Choice choice = {0};
    for (uint32_t id = 0; typed.count == 0 && id < MIN(most, names_count(names)); id++)
        choice_add(&choice, id);
    for (size_t i = 0; i < typed.count; i++)
        choice_add(&choice, require_name(names, typed.values[i], kind));
    return choice;
}

Choice choose_items(const Names *ids, const Names *titles, Strings typed, size_t most)
{
    Choice choice = choose(ids, (Strings){0}, typed.count ? 0 : most, "item");
    for (size_t i = 0; i < typed.count; i++)
        choice_add(&choice, require_item(ids, titles, typed.values[i]));
    return choice;
}

Choice choose_and_tell(Figure *figure, const Names *names, Strings typed, size_t most,
                       const char *kind)
{
    Choice choice = choose(names, typed, most, kind);
    size_t all = names_count(names);
    if (typed.count > 0 || choice.count == all)
        return choice;
    if (strcmp(kind, "category") == 0)
        add_caption(figure, "Shown: the %zu largest of %zu [categories].", choice.count, all);
    else
        add_caption(figure, "Shown: the first %zu of %s %ss.", choice.count, with_commas(all),
                    kind);
    return choice;
}

Choice choose_highest(const double *values, size_t count, size_t stride, size_t most)
{
    Choice choice = {.count = MIN(count, MIN(most, MAX_CHOSEN))};
    memcpy(choice.ids, descending_order(values, count, stride), choice.count * sizeof *choice.ids);
    return choice;
}

Choice choose_largest(const double *values, size_t count, size_t stride, size_t most)
{
    uint32_t *order = descending_order(values, count, stride);
    size_t high = 0, low = count; // chosen are those before high, and those from low on
    while (high < low && high + count - low < most) {
        if (fabs(values[order[high] * stride]) >= fabs(values[order[low - 1] * stride]))
            high++;
        else
            low--;
    }
    Choice chosen = {0};
    for (size_t i = 0; i < count; i++)
        if (i < high || i >= low)
            choice_add(&chosen, order[i]);
    return chosen;
}

Choice choose_striking(const Matrix *matrix, const Choice *columns, double centre, size_t count)
{
    Choice rows = {0};
    while (rows.count < count) {
        uint32_t column = columns->ids[rows.count % columns->count], best = 0;
        double furthest = -INFINITY;
        for (uint32_t row = 0; row < matrix->rows; row++) {
            double value = matrix_row(matrix, row)[column];
            double distance = fmax(isnan(centre) ? value : fabs(value - centre), -DBL_MAX);
            if (distance > furthest && place_in(&rows, row) == rows.count) {
                furthest = distance;
                best = row;
            }
        }
        rows.ids[rows.count++] = best;
    }
    return rows;
}

size_t most_bars(const Figure *figure, const Request *request)
{
    return number_or(request, lines_fitting(figure, AXIS_HEIGHT, LEAST_LINE, USUAL_NUMBER));
}
