// The experts that compare an item with every labelled item of its district.
#include "base/memory.h"
#include "base/messages.h"
#include "suggest/districts.h"
#include "suggest/likeness.h"
#include "suggest/ridge.h"

#include <cblas.h>
#include <stdlib.h>

enum { DISTRICT_EXPERTS = EXPERT_PEERS + 1, ROWS_AT_ONCE = 512 };

// Two items with cosine c weigh exp(sharpness (c - 1)), times their link if the kernel is linked.
typedef struct {
    bool coarse, linked;
    float sharpness;
    float ridge; // relative to the kernel's variance
} Kernel;

static Kernel KERNELS[DISTRICT_EXPERTS] = {
    [EXPERT_COMPANY] = {.sharpness = 2, .ridge = 1},
    [EXPERT_COARSE] = {.coarse = true, .sharpness = 2, .ridge = 1},
    [EXPERT_LINKS] = {.linked = true, .sharpness = 0.3F, .ridge = 0.1F},
    [EXPERT_CLOSE_LINKS] = {.linked = true, .sharpness = 1, .ridge = 0.3F},
    [EXPERT_PEERS] = {.coarse = false, .sharpness = 8},
};

// The base rates count as one peer of this weight.
#define BASE_RATE_WEIGHT 0.05F

// What the experts learn in one district. Its tables have a row for each labelled item.
typedef struct {
    const Panel *panel;
    District district;
    size_t width;     // of a row: the district's categories, then one cell more
    uint32_t *column; // each category's place in a row; NO_NAME if no item here has it
    float *targets;   // 1 where the item has the category, and in the last cell
    float *coefficients[DISTRICT_EXPERTS];
} Lesson;

static Lesson lesson_new(const Panel *panel, District district)
{
    const Labels *labels = panel->labels;
    Lesson lesson = {panel, district, .column = allocate(panel->categories, sizeof(uint32_t))};
    bool *present = allocate(panel->categories, sizeof *present);
    for (size_t i = 0; i < district.labelled; i++)
        for (size_t k = 0; k < labels_count(labels, district.items[i]); k++)
            present[labels_of(labels, district.items[i])[k]] = true;
    for (size_t c = 0; c < panel->categories; c++)
        lesson.column[c] = present[c] ? (uint32_t)lesson.width++ : NO_NAME;
    free(present);

    lesson.width++;
    lesson.targets = allocate(district.labelled * lesson.width, sizeof(float));
    for (size_t i = 0; i < district.labelled; i++) {
        float *row = lesson.targets + i * lesson.width;
        for (size_t k = 0; k < labels_count(labels, district.items[i]); k++)
            row[lesson.column[labels_of(labels, district.items[i])[k]]] = 1;
        row[lesson.width - 1] = 1;
    }
    for (Expert expert = 0; expert < KERNEL_EXPERTS; expert++)
        lesson.coefficients[expert] = allocate(district.labelled * lesson.width, sizeof(float));
    lesson.coefficients[EXPERT_PEERS] = lesson.targets;
    return lesson;
}

static void lesson_free(Lesson *lesson)
{
    for (Expert expert = 0; expert < KERNEL_EXPERTS; expert++)
        free(lesson->coefficients[expert]);
    free(lesson->column);
    free(lesson->targets);
}

// A new table of the kernel's values.
static float *kernel_table(Kernel kernel, const Likeness *likeness, Cells cells)
{
    float *table = allocate(likeness->rows * likeness->columns, sizeof *table);
    const float *cosines = kernel.coarse ? likeness->coarse : likeness->company;
    for (size_t row = 0; row < likeness->rows; row++) {
        size_t first = row * likeness->columns;
        size_t end = first + (cells == BELOW_DIAGONAL ? row : likeness->columns);
        for (size_t cell = first; cell < end; cell++) {
            float link = kernel.linked ? likeness->link[cell] : 1;
            if (link > 0)
                table[cell] = link * expf(kernel.sharpness * (cosines[cell] - 1));
        }
    }
    return table;
}

// Records an expert's weighted sums of the targets as its opinions on these items. The last sum is
// the weight that the district's labels got; the base rates make up for what is missing.
static void record(const Lesson *lesson, Expert expert, const uint32_t *items, size_t count,
                   const float *sums)
{
    const Panel *panel = lesson->panel;
    for (size_t i = 0; i < count; i++) {
        const float *row = sums + i * lesson->width;
        float weight = row[lesson->width - 1];
        float whole = expert == EXPERT_PEERS ? weight + BASE_RATE_WEIGHT : 1;
        for (size_t c = 0; c < panel->categories; c++) {
            float sum = lesson->column[c] == NO_NAME ? 0 : row[lesson->column[c]];
            float rate = (float)base_rate_without(panel, c, items[i]);
            opinions_on(panel, items[i])[c].of[expert] = (sum + (whole - weight) * rate) / whole;
        }
    }
}

static float mean_below_diagonal(const float *table, size_t size)
{
    double sum = 0;
    for (size_t row = 1; row < size; row++)
        sum += cblas_sasum((int)row, table + row * size, 1);
    return (float)(2 * sum / (double)(size * size));
}

// Fails if `caution` times the usual ridge leaves the kernel indefinite.
static bool regress(Lesson *lesson, Expert expert, const Likeness *likeness, float caution,
                    float *sums)
{
    Kernel kernel = KERNELS[expert];
    size_t size = likeness->rows;
    float *table = kernel_table(kernel, likeness, BELOW_DIAGONAL);
    // An item has no link to itself, so it gets the least that makes a valid kernel.
    float self = kernel.linked ? MAX(-lowest_eigenvalue(table, size), 1e-3F) : 1;
    float variance = kernel.linked ? self : MAX(1 - mean_below_diagonal(table, size), 0.05F);
    for (size_t i = 0; i < size; i++)
        table[i * size + i] = self + caution * kernel.ridge * variance;
    bool solved = solve_ridge(table, size, lesson->targets, lesson->width,
                              lesson->coefficients[expert], sums);
    free(table);
    return solved;
}

static void judge_labelled(Lesson *lesson, Expert expert, const Likeness *likeness)
{
    int size = (int)likeness->rows, width = (int)lesson->width;
    float *sums = allocate(likeness->rows * lesson->width, sizeof *sums);
    if (expert == EXPERT_PEERS) {
        float *table = kernel_table(KERNELS[expert], likeness, BELOW_DIAGONAL);
        cblas_ssymm(CblasRowMajor, CblasLeft, CblasLower, size, width, 1, table, size,
                    lesson->targets, width, 0, sums, width);
        free(table);
    } else {
        for (int doublings = 0; !regress(lesson, expert, likeness, ldexpf(1, doublings), sums);)
            if (++doublings > 30)
                fail("the weights are too uneven to learn from; even them out with kin-weigh");
    }
    record(lesson, expert, lesson->district.items, likeness->rows, sums);
    free(sums);
}

static void judge_unlabelled(const Lesson *lesson, const References *references,
                             const uint32_t *items, size_t count)
{
    int size = (int)references->count, width = (int)lesson->width;
    Likeness likeness = likeness_to(references, items, count, ALL_CELLS);
    float *sums = allocate(count * lesson->width, sizeof *sums);
    for (size_t expert = 0; expert < DISTRICT_EXPERTS; expert++) {
        float *table = kernel_table(KERNELS[expert], &likeness, ALL_CELLS);
        cblas_sgemm(CblasRowMajor, CblasNoTrans, CblasNoTrans, (int)count, width, size, 1, table,
                    size, lesson->coefficients[expert], width, 0, sums, width);
        record(lesson, (Expert)expert, items, count, sums);
        free(table);
    }
    free(sums);
    likeness_free(&likeness);
}

static void judge_district(const Panel *panel, District district)
{
    Lesson lesson = lesson_new(panel, district);
    References references =
        references_new(panel->company, panel->embedding, district.items, district.labelled);
    Likeness likeness = likeness_to(&references, district.items, district.labelled, BELOW_DIAGONAL);
#pragma omp parallel for schedule(dynamic)
    for (size_t expert = 0; expert < DISTRICT_EXPERTS; expert++)
        judge_labelled(&lesson, (Expert)expert, &likeness);
    likeness_free(&likeness);

#pragma omp parallel for schedule(dynamic)
    for (size_t first = district.labelled; first < district.count; first += ROWS_AT_ONCE)
        judge_unlabelled(&lesson, &references, district.items + first,
                         MIN(ROWS_AT_ONCE, district.count - first));
    references_free(&references);
    lesson_free(&lesson);
}

// Larger districts predict better. This is the largest size at which both the factorisations and
// the comparisons of company stay within some seconds.
static size_t affordable_size(const Panel *panel)
{
    enum { SMALLEST = 256, LARGEST = 4096 };
    const double FACTORING_STEPS = 7e10, COMPARING_STEPS = 4e9;

    const Company *company = panel->company;
    double steps_per_reference = 1;
    for (size_t x = 0; x < company->size; x++) {
        double companions = (double)(company->positive_end[x] - company->start[x]);
        steps_per_reference += companions * companions / (double)company->size;
    }
    double size = MIN(sqrt(FACTORING_STEPS / (double)panel->labelled_count),
                      COMPARING_STEPS / steps_per_reference);
    return (size_t)MIN(MAX(size, SMALLEST), LARGEST);
}

void consult_kernels(const Panel *panel)
{
    Districts districts = draw_districts(panel, affordable_size(panel));
    // The threads share the work of a single district, or else take a district each.
    if (districts.count == 1) {
        judge_district(panel, districts.of[0]);
    } else {
#pragma omp parallel for schedule(dynamic)
        for (size_t d = 0; d < districts.count; d++)
            judge_district(panel, districts.of[d]);
    }
    districts_free(&districts);
}
