#include "suggest/reasons.h"

#include "base/memory.h"

#include <math.h>
#include <stdlib.h>

typedef struct {
    const Graph *graph;
    double *totals, *smallest;
} Margins;

static void add_weight(const Margins *margins, size_t item, Edge edge)
{
    double weight = edge_weight(margins->graph, edge);
    margins->totals[item] += weight;
    if (weight > 0 && (margins->smallest[item] == 0 || weight < margins->smallest[item]))
        margins->smallest[item] = weight;
}

static void add_to_own(void *margins, size_t x, const Edge *edges, size_t count)
{
    for (size_t e = 0; e < count; e++)
        add_weight(margins, x, edges[e]);
}

static void add_to_others(void *margins, size_t x, const Edge *edges, size_t count)
{
    (void)x;
    for (size_t e = 0; e < count; e++)
        add_weight(margins, edges[e].other, edges[e]);
}

Votes votes_new(const Graph *graph, const Labels *labels)
{
    Margins margins = {graph, allocate(graph->size, sizeof(double)),
                       allocate(graph->size, sizeof(double))};
    graph_visit(graph, add_to_own, add_to_others, &margins);
    Votes votes = {graph, labels, margins.totals, 0, INFINITY};
    for (size_t x = 0; x < graph->size; x++) {
        votes.sum += margins.totals[x];
        if (margins.smallest[x] > 0)
            votes.smallest = MIN(votes.smallest, margins.smallest[x]);
    }
    free(margins.smallest);
    return votes;
}

void votes_free(Votes *votes)
{
    free(votes->totals);
}

// One meeting keeps a ninth of its vote, and ten keep most of it.
static double vote(const Votes *votes, size_t item, size_t voter, double weight)
{
    double expected = votes->totals[item] * (votes->totals[voter] / votes->sum);
    if (!(weight > expected) || !labels_count(votes->labels, voter))
        return 0;
    double excess = (weight - expected) * weight / (weight + 2 * votes->smallest);
    return excess / votes->totals[voter] * excess;
}

Explanation explain_by_votes(const Votes *votes, size_t item, size_t category, size_t number)
{
    const Graph *graph = votes->graph;
    double *weights = weights_of(graph, item), sum = 0;
    Pull *pulls = allocate(graph->size, sizeof *pulls);
    for (uint32_t y = 0; y < graph->size; y++) {
        bool has = labels_has(votes->labels, y, category);
        double size = vote(votes, item, y, weights[y]);
        pulls[y] = (Pull){y, has ? size : -size, weights[y] / graph->scale, has};
        sum += size;
    }
    for (size_t y = 0; y < graph->size && sum > 0; y++)
        pulls[y].share /= sum;
    return strongest_pulls(graph, pulls, weights, number);
}

typedef struct {
    const Votes *votes;
    Reasons *reasons;
    double *sums; // of the votes on each item
} Poll;

static void hear(const Poll *poll, size_t item, uint32_t voter, Edge edge)
{
    const Votes *votes = poll->votes;
    double weight = edge_weight(votes->graph, edge);
    Reason reason = {voter, (float)(vote(votes, item, voter, weight) / votes->totals[item]),
                     (float)(weight / votes->graph->scale)};
    Reasons *reasons = &poll->reasons[item];
    poll->sums[item] += reason.share;
    if (!(reason.share > reasons->of[MOST_REASONS - 1].share) ||
        !labels_has(votes->labels, voter, reasons->category))
        return;
    reasons->count = MIN(reasons->count + 1, MOST_REASONS);
    size_t place = reasons->count - 1;
    for (; place > 0 && reasons->of[place - 1].share < reason.share; place--)
        reasons->of[place] = reasons->of[place - 1];
    reasons->of[place] = reason;
}

static void hear_others(void *poll, size_t x, const Edge *edges, size_t count)
{
    for (size_t e = 0; e < count; e++)
        hear(poll, x, edges[e].other, edges[e]);
}

static void tell_others(void *poll, size_t x, const Edge *edges, size_t count)
{
    for (size_t e = 0; e < count; e++)
        hear(poll, edges[e].other, (uint32_t)x, edges[e]);
}

Reasons *find_reasons(const Votes *votes, const Matrix *probabilities)
{
    size_t size = probabilities->rows;
    Poll poll = {votes, allocate(size, sizeof(Reasons)), allocate(size, sizeof(double))};
    for (size_t x = 0; x < size; x++)
        for (uint32_t c = 1; c < probabilities->columns; c++)
            if (matrix_row(probabilities, x)[c] >
                matrix_row(probabilities, x)[poll.reasons[x].category])
                poll.reasons[x].category = c;
    graph_visit(votes->graph, hear_others, tell_others, &poll);
    for (size_t x = 0; x < size; x++)
        for (size_t i = 0; i < poll.reasons[x].count; i++)
            poll.reasons[x].of[i].share /= (float)poll.sums[x];
    free(poll.sums);
    return poll.reasons;
}
