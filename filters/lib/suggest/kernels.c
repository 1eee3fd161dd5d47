// The experts that compare an item with every labelled item of its district.
#include "base/memory.h"
#include "base/messages.h"
#include "base/threads.h"
#include "suggest/districts.h"
#include "suggest/likeness.h"
#include "suggest/ridge.h"

#include <cblas.h>
#include <stdlib.h>

enum { DISTRICT_EXPERTS = EXPERT_PEERS + 1, ROWS_AT_ONCE = 512 };

// Two items with cosine c weigh about exp(sharpness (c - 1)), times their link if it is linked.
typedef struct {
    bool coarse, linked;
    float sharpness;
    float ridge; // relative to the kernel's variance
    Round round;
} Kernel;

static const Kernel KERNELS[DISTRICT_EXPERTS] = {
    [EXPERT_COMPANY] = {.sharpness = 3, .ridge = 0.5F, .round = SECOND_ROUND},
    [EXPERT_COARSE] = {.coarse = true, .sharpness = 3, .ridge = 0.4F, .round = SECOND_ROUND},
    [EXPERT_LINKS] = {.linked = true, .ridge = 0.1F, .round = SECOND_ROUND},
    [EXPERT_CLOSE_LINKS] = {.linked = true, .sharpness = 2, .ridge = 0.5F, .round = FIRST_ROUND},
    [EXPERT_PEERS] = {.sharpness = 12, .round = FIRST_ROUND},
};

// The base rates count as one peer of this weight.
static const float BASE_RATE_WEIGHT = 0.001F;

// What the experts learn in one district. Its tables have a row for each labelled item.
typedef struct {
    const Panel *panel;
    District district;
    Round round;
    size_t width;     // of a row: the district's categories, then one cell more
    uint32_t *column; // each category's place in a row; NO_NAME if no item here has it
    float *targets;   // 1 where the item has the category, and in the last cell
    float *coefficients[DISTRICT_EXPERTS]; // those of EXPERT_PEERS are the targets themselves
} Lesson;

static Lesson lesson_new(const Panel *panel, District district, Round round)
{
    const Labels *labels = panel->labels;
    Lesson lesson = {panel, district, round,
                     .column = allocate(panel->categories, sizeof(uint32_t))};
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

// Tables of some items by the district's labelled ones.
typedef struct {
    Comparison comparison;
    float *company, *coarse, *links;
} Likeness;

static Likeness likeness_of(const Lesson *lesson, const uint32_t *items, size_t count)
{
    const Panel *panel = lesson->panel;
    District district = lesson->district;
    Comparison comparison = {items, district.items, count, district.labelled,
                             .is_square = items == district.items};
    return (Likeness){comparison, compare_company(panel->company, comparison),
                      lesson->round == KERNELS[EXPERT_COARSE].round
                          ? compare_points(&panel->embedding->coarse, comparison)
                          : NULL,
                      compare_links(panel->company, comparison)};
}

static void likeness_free(Likeness *likeness)
{
    free(likeness->company);
    free(likeness->coarse);
    free(likeness->links);
}

// (1 + x / 32)^32 is as good a kernel as exp(x), and vectorises.
VECTORISED static void fill_row(Kernel kernel, const float *cosines, const float *links,
                                size_t count, float *restrict row)
{
    for (size_t i = 0; i < count; i++) {
        float value = 1 + kernel.sharpness / 32 * (cosines[i] - 1);
        for (int squarings = 0; squarings < 5; squarings++)
            value *= value;
        row[i] = value;
    }
    if (kernel.linked)
        for (size_t i = 0; i < count; i++)
            row[i] *= links[i];
}

// A new table of the kernel's values.
static float *kernel_table(Kernel kernel, const Likeness *likeness)
{
    Comparison comparison = likeness->comparison;
    float *table = allocate(comparison.rows * comparison.columns, sizeof *table);
    const float *cosines = kernel.coarse ? likeness->coarse : likeness->company;
    for (size_t row = 0; row < comparison.rows; row++) {
        size_t first = row * comparison.columns;
        fill_row(kernel, cosines + first, likeness->links + first,
                 comparison.is_square ? row : comparison.columns, table + first);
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
    size_t size = lesson->district.labelled;
    float *table = kernel_table(kernel, likeness);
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
    int size = (int)lesson->district.labelled, width = (int)lesson->width;
    float *sums = allocate(lesson->district.labelled * lesson->width, sizeof *sums);
    if (expert == EXPERT_PEERS) {
        float *table = kernel_table(KERNELS[expert], likeness);
        cblas_ssymm(CblasRowMajor, CblasLeft, CblasLower, size, width, 1, table, size,
                    lesson->targets, width, 0, sums, width);
        free(table);
    } else {
        for (int doublings = 0; !regress(lesson, expert, likeness, ldexpf(1, doublings), sums);)
            if (++doublings > 30)
                fail("the weights are too uneven to learn from; even them out with kin-weigh");
    }
    record(lesson, expert, lesson->district.items, lesson->district.labelled, sums);
    free(sums);
}

static void judge_unlabelled(const Lesson *lesson, const uint32_t *items, size_t count)
{
    int size = (int)lesson->district.labelled, width = (int)lesson->width;
    Likeness likeness = likeness_of(lesson, items, count);
    float *sums = allocate(count * lesson->width, sizeof *sums);
    for (size_t expert = 0; expert < DISTRICT_EXPERTS; expert++) {
        if (KERNELS[expert].round != lesson->round)
            continue;
        float *table = kernel_table(KERNELS[expert], &likeness);
        cblas_sgemm(CblasRowMajor, CblasNoTrans, CblasNoTrans, (int)count, width, size, 1, table,
                    size, lesson->coefficients[expert], width, 0, sums, width);
        record(lesson, (Expert)expert, items, count, sums);
        free(table);
    }
    free(sums);
    likeness_free(&likeness);
}

static void judge_district(const Panel *panel, District district, Round round)
{
    Lesson lesson = lesson_new(panel, district, round);
    Likeness likeness = likeness_of(&lesson, district.items, district.labelled);
    for (size_t expert = 0; expert < DISTRICT_EXPERTS; expert++) {
        if (KERNELS[expert].round != round)
            continue;
#pragma omp task shared(lesson)
        judge_labelled(&lesson, (Expert)expert, &likeness);
    }
#pragma omp taskwait
    likeness_free(&likeness);

    for (size_t first = district.labelled; first < district.count; first += ROWS_AT_ONCE) {
#pragma omp task shared(lesson)
        judge_unlabelled(&lesson, district.items + first,
                         MIN(ROWS_AT_ONCE, district.count - first));
    }
#pragma omp taskwait
    lesson_free(&lesson);
}

void consult_kernels(const Panel *panel, Round round, size_t district_size)
{
    Districts districts = draw_districts(panel, district_size);
    // GCC runs a taskloop of more than 64 tasks a thread on one thread; plain tasks it shares out.
    for (size_t d = 0; d < districts.count; d++) {
#pragma omp task
        judge_district(panel, districts.of[d], round);
    }
#pragma omp taskwait
    districts_free(&districts);
}
