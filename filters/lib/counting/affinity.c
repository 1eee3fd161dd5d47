#include "counting/affinity.h"

#include "algebra/sparse.h"
#include "base/limits.h"
#include "base/memory.h"
#include "base/threads.h"

#include <math.h>
#include <stdlib.h>

// What is known of one row of A.
typedef struct {
    double sum, highest;
} RowSummary;

// An item's first two categories, so that most items need no loop. Where it has fewer, a spare
// column after the last stands in.
typedef struct {
    uint16_t category[2];
} Leading;

_Static_assert(MAX_CATEGORIES < UINT16_MAX, "a category fits 16 bits");

typedef struct {
    const Graph *graph;
    const Labels *labels;
    RowSummary *rows;
    Leading *leading;
    size_t most_labels;
    // Each item's associations with each category: with later items row by row, and with earlier
    // ones column by column, as that is how they are met.
    Matrix later, earlier;
} Survey;

static inline void include(RowSummary *row, double weight)
{
    row->sum += weight;
    row->highest = MAX(row->highest, weight);
}

VECTORISED static void survey_own_row(void *context, size_t x, const Edge *edges, size_t count)
{
    const Survey survey = *(const Survey *)context;
    const Graph graph = *survey.graph;
    RowSummary row = survey.rows[x];
    double *sums = matrix_row(&survey.later, x);
    for (const Edge *edge = edges; edge < edges + count; edge++) {
        double weight = edge_weight(&graph, *edge);
        include(&row, weight);
        sums[survey.leading[edge->other].category[0]] += weight;
        if (survey.most_labels > 1)
            sums[survey.leading[edge->other].category[1]] += weight;
        for (size_t i = 2; survey.most_labels > 2 && i < labels_count(survey.labels, edge->other);
             i++)
            sums[labels_of(survey.labels, edge->other)[i]] += weight;
    }
    survey.rows[x] = row;
}

VECTORISED static void survey_other_rows(void *context, size_t x, const Edge *edges, size_t count)
{
    const Survey survey = *(const Survey *)context;
    const Graph graph = *survey.graph;
    const uint32_t *categories = labels_of(survey.labels, x);
    const size_t category_count = labels_count(survey.labels, x);
    double *first = matrix_row(&survey.earlier, survey.leading[x].category[0]);
    double *second = matrix_row(&survey.earlier, survey.leading[x].category[1]);
    for (const Edge *edge = edges; edge < edges + count; edge++) {
        double weight = edge_weight(&graph, *edge);
        include(&survey.rows[edge->other], weight);
        first[edge->other] += weight;
        if (category_count > 1)
            second[edge->other] += weight;
        for (size_t i = 2; i < category_count; i++)
            matrix_row(&survey.earlier, categories[i])[edge->other] += weight;
    }
}

static Survey survey_rows(const Graph *graph, const Labels *labels)
{
    size_t size = graph->size, spare = names_count(labels->categories);
    Survey survey = {graph,
                     labels,
                     allocate_aligned(size, sizeof(RowSummary)),
                     allocate(size, sizeof(Leading)),
                     .later = matrix_new(size, spare + 1),
                     .earlier = matrix_new(spare + 1, size)};
    for (size_t x = 0; x < size; x++) {
        size_t count = labels_count(labels, x);
        for (size_t i = 0; i < 2; i++)
            survey.leading[x].category[i] = (uint16_t)(i < count ? labels_of(labels, x)[i] : spare);
        survey.most_labels = MAX(survey.most_labels, count);
    }
    graph_visit(graph, survey_own_row, survey_other_rows, &survey);
    return survey;
}

static void scale_to_sum_one(double *values, size_t count)
{
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += values[i];
    for (size_t i = 0; sum > 0 && i < count; i++)
        values[i] /= sum;
}

static double lowest_weight(const Graph *graph, size_t x)
{
    double lowest = INFINITY;
    for (size_t y = 0; y < graph->size && lowest > 0; y++)
        if (y != x)
            lowest = fmin(lowest, graph_weight(graph, MIN(x, y), MAX(x, y)));
    return lowest;
}

AffinityTerms affinity_terms(const Graph *graph, const Labels *labels)
{
    size_t size = graph->size;
    Survey survey = survey_rows(graph, labels);
    AffinityTerms terms = {matrix_named(graph->items, labels->categories),
                           allocate(size, sizeof(double)), allocate(size, sizeof(double))};
#pragma omp parallel for if (size > 2000)
    for (size_t x = 0; x < size; x++) {
        RowSummary row = survey.rows[x];
        double mean = row.sum / (double)(size - 1), spread = row.highest - mean;
        if (spread > 0 && spread < mean) // only then can the lowest lie further from the mean
            spread = fmax(spread, mean - lowest_weight(graph, x));
        terms.mean[x] = mean;
        terms.spread[x] = spread > 1e-12 * row.highest ? spread : 0; // flat, up to rounding
        double *profile = matrix_row(&terms.profile, x);
        for (size_t g = 0; g < terms.profile.columns; g++)
            profile[g] = matrix_row(&survey.earlier, g)[x] + matrix_row(&survey.later, x)[g];
        scale_to_sum_one(profile, terms.profile.columns);
    }
    free(survey.rows);
    free(survey.leading);
    matrix_free(&survey.later);
    matrix_free(&survey.earlier);
    return terms;
}

static void affinity_terms_free(AffinityTerms *terms)
{
    matrix_free(&terms->profile);
    free(terms->mean);
    free(terms->spread);
}

Matrix affinity(const Graph *graph, const Labels *labels)
{
    AffinityTerms terms = affinity_terms(graph, labels);
    const Matrix *profile = &terms.profile;
    double *total = allocate(profile->columns, sizeof *total);
    for (size_t y = 0; y < profile->rows; y++)
        for (size_t g = 0; g < profile->columns; g++)
            total[g] += matrix_row(profile, y)[g];

    // The normalised association is dense, but its product with P is (A P - mean (total - P)) /
    // spread.
    Matrix result = graph_times(graph, profile);
    for (size_t x = 0; x < result.rows; x++) {
        double *row = matrix_row(&result, x), divisor = terms.spread[x] * 2 * (double)graph->size;
        for (size_t g = 0; g < result.columns; g++) {
            double centred = row[g] - terms.mean[x] * (total[g] - matrix_row(profile, x)[g]);
            row[g] = 0.5 + (divisor > 0 ? centred / divisor : 0);
        }
    }
    free(total);
    affinity_terms_free(&terms);
    return result;
}
