#include "learned/suggest/reasons.h"

#include "base/memory.h"

// A rare item can be close by one chance meeting. Among hundreds of votes that evens out, but it
// must not be named first: one meeting keeps a hundredth of its weight, and ten keep most of it.
static double vote_of(const Adjacency *adjacency, const Labels *labels, size_t cell)
{
    double meetings = adjacency->association[cell] / adjacency->smallest;
    double trust = (meetings - 0.8) / (meetings + 1);
    return labels_count(labels, adjacency->other[cell]) ? adjacency->weight[cell] * trust * trust
                                                        : 0;
}

Explanation explain_by_votes(const Graph *graph, const Adjacency *adjacency, const Labels *labels,
                             size_t item, size_t category, size_t number)
{
    double *weights = weights_of(graph, item), sum = 0;
    Pull *pulls = allocate(graph->size, sizeof *pulls);
    for (size_t cell = adjacency->start[item]; cell < adjacency->start[item + 1]; cell++)
        sum += vote_of(adjacency, labels, cell);
    for (size_t cell = adjacency->start[item]; cell < adjacency->start[item + 1]; cell++) {
        uint32_t y = adjacency->other[cell];
        bool has = labels_has(labels, y, category);
        double share = sum > 0 ? vote_of(adjacency, labels, cell) / sum : 0;
        pulls[y] = (Pull){y, has ? share : -share, weights[y] / graph->scale, has};
    }
    return strongest_pulls(graph, pulls, weights, number);
}

Reasons find_reasons(const Adjacency *adjacency, const Labels *labels, size_t item, size_t category)
{
    Reasons reasons = {0};
    double sum = 0;
    for (size_t cell = adjacency->start[item]; cell < adjacency->start[item + 1]; cell++) {
        uint32_t y = adjacency->other[cell];
        double vote = vote_of(adjacency, labels, cell);
        sum += vote;
        if (vote <= reasons.of[MOST_REASONS - 1].share || !labels_has(labels, y, category))
            continue;
        reasons.count = MIN(reasons.count + 1, MOST_REASONS);
        size_t place = reasons.count - 1;
        for (; place > 0 && reasons.of[place - 1].share < vote; place--)
            reasons.of[place] = reasons.of[place - 1];
        reasons.of[place] = (Pull){y, vote, adjacency->association[cell] * adjacency->unit, 1};
    }
    for (size_t i = 0; i < reasons.count; i++)
        reasons.of[i].share /= sum;
    return reasons;
}
