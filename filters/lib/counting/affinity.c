#include "counting/affinity.h"

#include "algebra/sparse.h"
#include "base/memory.h"

#include <math.h>
#include <stdlib.h>

// What is known of one row of A.
typedef struct {
    double sum, lowest, highest, neighbours;
} RowSummary;

typedef struct {
    const Graph *graph;
    const Labels *labels;
    RowSummary *rows;
    Matrix profile;
} Survey;

static inline void include(RowSummary *row, double weight)
{
    row->sum += weight;
    row->lowest = MIN(row->lowest, weight);
    row->highest = MAX(row->highest, weight);
    row->neighbours++;
}

static void survey_own_row(void *context, size_t x, const Edge *edges, size_t count)
{
    const Survey survey = *(const Survey *)context;
    const Labels labels = *survey.labels;
    RowSummary row = survey.rows[x];
    double *profile = matrix_row(&survey.profile, x);
    for (const Edge *edge = edges; edge < edges + count; edge++) {
        double weight = edge_weight(survey.graph, *edge);
        include(&row, weight);
        for (size_t i = labels.start[edge->other]; i < labels.start[edge->other + 1]; i++)
            profile[labels.category[i]] += weight;
    }
    survey.rows[x] = row;
}

static void survey_other_rows(void *context, size_t x, const Edge *edges, size_t count)
{
    const Survey survey = *(const Survey *)context;
    const uint32_t *categories = labels_of(survey.labels, x);
    size_t category_count = labels_count(survey.labels, x);
    for (const Edge *edge = edges; edge < edges + count; edge++) {
        double weight = edge_weight(survey.graph, *edge);
        include(&survey.rows[edge->other], weight);
        for (size_t i = 0; i < category_count; i++)
            matrix_row(&survey.profile, edge->other)[categories[i]] += weight;
    }
}

static void scale_to_sum_one(double *values, size_t count)
{
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += values[i];
    for (size_t i = 0; sum > 0 && i < count; i++)
        values[i] /= sum;
}

AffinityTerms affinity_terms(const Graph *graph, const Labels *labels)
{
    size_t size = graph->size;
    Survey survey = {graph, labels, allocate_aligned(size, sizeof *survey.rows),
                     matrix_named(graph->items, labels->categories)};
    for (size_t x = 0; x < size; x++)
        survey.rows[x].lowest = INFINITY;
    graph_visit(graph, survey_own_row, survey_other_rows, &survey);

    AffinityTerms terms = {survey.profile, allocate(size, sizeof(double)),
                           allocate(size, sizeof(double))};
    for (size_t x = 0; x < size; x++) {
        RowSummary row = survey.rows[x];
        double others = (double)(size - 1), mean = row.sum / others;
        double lowest = row.neighbours < others ? 0 : row.lowest;
        double spread = MAX(row.highest - mean, mean - lowest);
        terms.mean[x] = mean;
        terms.spread[x] = spread > 1e-12 * row.highest ? spread : 0; // flat, up to rounding
        scale_to_sum_one(matrix_row(&terms.profile, x), terms.profile.columns);
    }
    free(survey.rows);
    return terms;
}

void affinity_terms_free(AffinityTerms *terms)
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
