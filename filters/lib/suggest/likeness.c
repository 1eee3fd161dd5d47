#include "suggest/likeness.h"

#include "base/memory.h"
#include "base/threads.h"
#include "suggest/lanes.h"

#include <cblas.h>
#include <stdlib.h>

// A batch of items is spread out into dense lanes, so that one pass over a reference's sparse row
// compares it with all of them.
enum { BATCH = 32 };

typedef struct {
    Lanes of[BATCH / LANES];
} Spread;

typedef struct {
    uint32_t *place; // each companion's in `spread`; place 0 holds zeros
    Spread *spread;
} Batch;

static Batch spread_out(const Company *company, const uint32_t *items, size_t count)
{
    uint32_t *place = allocate(company->size, sizeof *place), places = 1;
    for (size_t i = 0; i < count; i++)
        for (size_t e = company->start[items[i]]; e < company->positive_end[items[i]]; e++)
            if (place[company->companions[e].other] == 0)
                place[company->companions[e].other] = places++;

    Spread *spread = allocate_aligned(places, sizeof *spread);
    for (size_t i = 0; i < count; i++)
        for (size_t e = company->start[items[i]]; e < company->positive_end[items[i]]; e++)
            spread[place[company->companions[e].other]].of[i / LANES][i % LANES] =
                company->companions[e].pmi / company->length[items[i]];
    return (Batch){place, spread};
}

VECTORISED static void dot_batch(const Company *company, Batch batch, size_t reference, float *dots)
{
    Spread sum = {0};
    for (size_t e = company->start[reference]; e < company->positive_end[reference]; e++) {
        Companion companion = company->companions[e];
        add_scaled(sum.of, companion.pmi, batch.spread[batch.place[companion.other]].of,
                   LENGTH(sum.of));
    }
    memcpy(dots, &sum, sizeof sum);
}

static void compare_batch(const Company *company, Comparison comparison, size_t first, float *table)
{
    size_t count = MIN(BATCH, comparison.rows - first);
    size_t columns = comparison.is_square ? first + count : comparison.columns;
    Batch batch = spread_out(company, comparison.items + first, count);
    for (size_t column = 0; column < columns; column++) {
        float dots[BATCH], scale = 1 / company->length[comparison.references[column]];
        dot_batch(company, batch, comparison.references[column], dots);
        for (size_t i = 0; i < count; i++)
            table[(first + i) * comparison.columns + column] = dots[i] * scale;
    }
    free(batch.place);
    free(batch.spread);
}

float *compare_company(const Company *company, Comparison comparison)
{
    float *table = allocate(comparison.rows * comparison.columns, sizeof *table);
    for (size_t first = 0; first < comparison.rows; first += BATCH) {
#pragma omp task
        compare_batch(company, comparison, first, table);
    }
#pragma omp taskwait
    return table;
}

static float *gather_rows(const Matrix *points, const uint32_t *items, size_t count)
{
    float *rows = allocate(count * points->columns, sizeof *rows);
    for (size_t i = 0; i < count; i++)
        for (size_t k = 0; k < points->columns; k++)
            rows[i * points->columns + k] = (float)matrix_row(points, items[i])[k];
    return rows;
}

float *compare_points(const Matrix *points, Comparison comparison)
{
    float *table = allocate(comparison.rows * comparison.columns, sizeof *table);
    float *left = gather_rows(points, comparison.items, comparison.rows);
    float *right = gather_rows(points, comparison.references, comparison.columns);
    int columns = (int)comparison.columns, width = (int)points->columns;
    cblas_sgemm(CblasRowMajor, CblasNoTrans, CblasTrans, (int)comparison.rows, columns, width, 1,
                left, width, right, width, 0, table, columns);
    free(left);
    free(right);
    return table;
}

float *compare_links(const Company *company, Comparison comparison)
{
    float *table = allocate(comparison.rows * comparison.columns, sizeof *table);
    uint32_t *column_after = allocate(company->size, sizeof *column_after);
    for (uint32_t column = 0; column < comparison.columns; column++)
        column_after[comparison.references[column]] = column + 1;
    for (size_t row = 0; row < comparison.rows; row++) {
        size_t x = comparison.items[row], columns = comparison.is_square ? row : comparison.columns;
        for (size_t e = company->start[x]; e < company->start[x + 1]; e++) {
            uint32_t column = column_after[company->companions[e].other] - 1; // wraps if none
            if (column < columns)
                table[row * comparison.columns + column] =
                    link_strength(company, x, company->companions[e]);
        }
    }
    free(column_after);
    return table;
}
