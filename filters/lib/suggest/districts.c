#include "suggest/districts.h"

#include "algebra/dense.h"
#include "base/memory.h"
#include "base/sort.h"

#include <stdlib.h>

enum { SAMPLED_ITEMS = 2048 };

// The first principal component of the labelled items, as a column.
static Matrix main_axis(const Matrix *points, District district)
{
    Matrix sample = matrix_new(MIN(district.labelled, SAMPLED_ITEMS), points->columns);
    for (size_t k = 0; k < sample.columns; k++) {
        double mean = 0;
        for (size_t i = 0; i < sample.rows; i++) {
            uint32_t x = district.items[i * district.labelled / sample.rows];
            matrix_row(&sample, i)[k] = matrix_row(points, x)[k];
            mean += matrix_row(points, x)[k] / (double)sample.rows;
        }
        for (size_t i = 0; i < sample.rows; i++)
            matrix_row(&sample, i)[k] -= mean;
    }
    Matrix scatter = matrix_product(&sample, TRANSPOSED, &sample, AS_IS), axis;
    free(symmetric_eigen(&scatter, 1, &axis));
    matrix_free(&sample);
    matrix_free(&scatter);
    return axis;
}

static void sort_along_main_axis(const Matrix *points, District district)
{
    Matrix axis = main_axis(points, district);
    double *places = allocate(district.count, sizeof *places);
    for (size_t i = 0; i < district.count; i++)
        for (size_t k = 0; k < axis.rows; k++)
            places[i] += axis.values[k] * matrix_row(points, district.items[i])[k];
    uint32_t *order = sorted_order(places, district.count, 1);
    for (size_t i = 0; i < district.count; i++)
        order[i] = district.items[order[i]];
    memcpy(district.items, order, district.count * sizeof *order);
    matrix_free(&axis);
    free(places);
    free(order);
}

// The district of these items, which it reorders.
static District district_of(const Labels *labels, uint32_t *items, size_t count)
{
    District district = {items, 0, count};
    for (size_t i = 0; i < count; i++) {
        uint32_t x = items[i];
        if (labels_count(labels, x)) {
            items[i] = items[district.labelled];
            items[district.labelled++] = x;
        }
    }
    return district;
}

static void divide(const Panel *panel, District whole, size_t parts, Districts *districts)
{
    if (parts == 1) {
        districts->of[districts->count++] = whole;
        return;
    }
    sort_along_main_axis(&panel->embedding->smooth, whole);
    size_t left_parts = parts / 2, cut = 0;
    for (size_t wanted = whole.labelled * left_parts / parts; wanted > 0; cut++)
        wanted -= labels_count(panel->labels, whole.items[cut]) > 0;
    divide(panel, district_of(panel->labels, whole.items, cut), left_parts, districts);
    divide(panel, district_of(panel->labels, whole.items + cut, whole.count - cut),
           parts - left_parts, districts);
}

Districts draw_districts(const Panel *panel, size_t most_labelled)
{
    size_t size = panel->company->size;
    size_t parts = (panel->labelled_count + most_labelled - 1) / most_labelled;
    Districts districts = {.of = allocate(parts, sizeof(District)),
                           .items = allocate(size, sizeof(uint32_t))};
    for (uint32_t x = 0; x < size; x++)
        districts.items[x] = x;
    divide(panel, district_of(panel->labels, districts.items, size), parts, &districts);
    return districts;
}

void districts_free(Districts *districts)
{
    free(districts->of);
    free(districts->items);
}
