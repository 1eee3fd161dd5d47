#include "suggest/company.h"

#include "base/memory.h"

#include <float.h>
#include <stdlib.h>

// Flattening the companions' totals keeps rare ones from dominating (Levy, Goldberg, Dagan 2015).
static const double FLATTENING = 0.75;

typedef struct {
    size_t degree;
    double total, squares; // of the item's associations
} Margin;

typedef struct {
    const Graph *graph;
    double unit; // keeps squares of any weights in range
    Margin *margins;
    size_t *next;
    Companion *companions;
} Builder;

static double unit_of(const Graph *graph)
{
    double largest = EDGE_SPILLED;
    if (graph->spilled_count == graph->start[graph->size])
        largest = DBL_MIN;
    for (size_t i = 0; i < graph->spilled_count; i++)
        largest = MAX(largest, graph->spilled[i]);
    return 1 / largest;
}

static double scaled_weight(const Builder *builder, Edge edge)
{
    return MAX(edge_weight(builder->graph, edge) * builder->unit, FLT_MIN);
}

static void add_to_margin(Margin *margin, double weight)
{
    margin->degree++;
    margin->total += weight;
    margin->squares += weight * weight;
}

static void measure_row(void *context, size_t x, const Edge *edges, size_t count)
{
    Builder *builder = context;
    for (size_t e = 0; e < count; e++)
        add_to_margin(&builder->margins[x], scaled_weight(builder, edges[e]));
}

static void measure_others(void *context, size_t x, const Edge *edges, size_t count)
{
    (void)x;
    Builder *builder = context;
    for (size_t e = 0; e < count; e++)
        add_to_margin(&builder->margins[edges[e].other], scaled_weight(builder, edges[e]));
}

// These two leave the weight where the PMI will be.
static void copy_row(void *context, size_t x, const Edge *edges, size_t count)
{
    Builder *builder = context;
    for (size_t e = 0; e < count; e++)
        builder->companions[builder->next[x]++] =
            (Companion){edges[e].other, (float)scaled_weight(builder, edges[e])};
}

static void copy_to_others(void *context, size_t x, const Edge *edges, size_t count)
{
    Builder *builder = context;
    for (size_t e = 0; e < count; e++)
        builder->companions[builder->next[edges[e].other]++] =
            (Companion){(uint32_t)x, (float)scaled_weight(builder, edges[e])};
}

// PMI = log weight - own[x] - other[y].
static void weigh_row(Company *company, size_t x, const float *own, const float *other)
{
    Companion *row = company->companions;
    size_t positive = company->start[x];
    double squares = 0;
    for (size_t e = company->start[x]; e < company->start[x + 1]; e++) {
        Companion companion = {row[e].other, logf(row[e].pmi) - own[x] - other[row[e].other]};
        row[e] = companion;
        if (companion.pmi > 0) {
            squares += companion.pmi * companion.pmi;
            row[e] = row[positive];
            row[positive++] = companion;
        }
    }
    company->positive_end[x] = positive;
    company->length[x] = squares > 0 ? (float)sqrt(squares) : 1;
}

static void standardise(float *values, size_t count)
{
    double mean = 0, variance = 0;
    for (size_t i = 0; i < count; i++)
        mean += values[i] / (double)count;
    for (size_t i = 0; i < count; i++)
        variance += (values[i] - mean) * (values[i] - mean) / (double)count;
    // Differences of a few percent are not blown up.
    double deviation = MAX(sqrt(variance), 0.5);
    for (size_t i = 0; i < count; i++)
        values[i] = (float)((values[i] - mean) / deviation);
}

static void weigh_rows(Company *company, const Margin *margins)
{
    size_t size = company->size;
    double flattened_sum = 0;
    for (size_t x = 0; x < size; x++)
        flattened_sum += pow(margins[x].total, FLATTENING);
    for (size_t x = 0; x < size; x++) {
        double log_total = log(MAX(margins[x].total, FLT_MIN));
        company->popularity[x] = company->own_offset[x] = (float)log_total;
        company->other_offset[x] = (float)(FLATTENING * log_total - log(flattened_sum));
    }
    standardise(company->popularity, size);

#pragma omp parallel for schedule(dynamic, 64)
    for (size_t x = 0; x < size; x++)
        weigh_row(company, x, company->own_offset, company->other_offset);

    for (size_t x = 0; x < size; x++) {
        float log_root = (float)(log(MAX(margins[x].squares, DBL_MIN)) / 4);
        company->own_offset[x] -= log_root;
        company->other_offset[x] -= log_root;
    }
}

Company company_of(const Graph *graph)
{
    size_t size = graph->size;
    Company company = {
        .size = size,
        .start = allocate(size + 1, sizeof(size_t)),
        .positive_end = allocate(size, sizeof(size_t)),
        .companions = allocate(2 * graph->start[size], sizeof(Companion)),
        .length = allocate(size, sizeof(float)),
        .popularity = allocate(size, sizeof(float)),
        .own_offset = allocate(size, sizeof(float)),
        .other_offset = allocate(size, sizeof(float)),
    };
    Builder builder = {graph, unit_of(graph), allocate(size, sizeof(Margin)),
                       allocate(size, sizeof(size_t)), company.companions};
    graph_visit(graph, measure_row, measure_others, &builder);
    for (size_t x = 0; x < size; x++) {
        builder.next[x] = company.start[x];
        company.start[x + 1] = company.start[x] + builder.margins[x].degree;
    }
    graph_visit(graph, copy_row, copy_to_others, &builder);
    weigh_rows(&company, builder.margins);
    free(builder.margins);
    free(builder.next);
    return company;
}

void company_free(Company *company)
{
    free(company->start);
    free(company->positive_end);
    free(company->companions);
    free(company->length);
    free(company->popularity);
    free(company->own_offset);
    free(company->other_offset);
}
