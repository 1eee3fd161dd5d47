#include "learned/suggest/reasons.h"

#include "base/memory.h"

// A rare item can be close by one chance meeting. Among hundreds of votes that evens out, but it
// must not be named first: one meeting keeps a hundredth of its weight, and ten keep most of it.
static inline double vote_of(const Adjacency *adjacency, const Labels *labels, size_t cell)
{
    double meetings = adjacency->association[cell] / adjacency->smallest;
    double trust = (meetings - 0.8) / (meetings + 1);
    return labels_count(labels, adjacency->other[cell]) ? adjacency->weight[cell] * trust * trust
                                                        : 0;
}

Explanation explain_by_votes(const Graph *graph, const Adjacency *adjacency, const Labels *labels,
                             size_t item, size_t category, size_t number)
{
    double sum = 0;
    Pull *pulls = pulls_on(graph, item);
    for (size_t cell = adjacency->start[item]; cell < adjacency->start[item + 1]; cell++)
        sum += vote_of(adjacency, labels, cell);
    for (size_t cell = adjacency->start[item]; cell < adjacency->start[item + 1]; cell++) {
        uint32_t y = adjacency->other[cell];
        bool has = labels_has(labels, y, category);
        double share = sum > 0 ? vote_of(adjacency, labels, cell) / sum : 0;
        pulls[y] = (Pull){y, has ? share : -share, pulls[y].association, has};
    }
    return strongest_pulls(graph, pulls, number);
}

// Its labels, its likeliest other category, and those to which it leans most.
static void choose_categories(const Review *review, size_t item, Reasons *reasons)
{
    const double *row = matrix_row(review->matrix, item);
    size_t count = review->matrix->columns;
    for (size_t c = 0; c < count; c++) {
        size_t likelier = 0;
        bool leans = row[c] > share_with(review, c);
        for (size_t other = 0; leans && other < count; other++)
            likelier += row[other] > row[c] && row[other] > share_with(review, other);
        reasons[c] = (Reasons){.is_wanted = leans && likelier < MOST_LEANINGS};
    }
    for (size_t i = 0; i < labels_count(review->labels, item); i++)
        reasons[labels_of(review->labels, item)[i]].is_wanted = true;
    uint32_t other = likeliest_lacking(review, item, NO_NAME);
    if (other != NO_NAME && (row[other] >= ELSEWHERE || !labels_count(review->labels, item)))
        reasons[other].is_wanted = true;
}

static void consider(Reasons *reasons, Pull pull)
{
    if (!reasons->is_wanted || pull.share <= reasons->of[MOST_REASONS - 1].share)
        return;
    reasons->count = MIN(reasons->count + 1, MOST_REASONS);
    size_t place = reasons->count - 1;
    for (; place > 0 && reasons->of[place - 1].share < pull.share; place--)
        reasons->of[place] = reasons->of[place - 1];
    reasons->of[place] = pull;
}

void find_reasons(const Adjacency *adjacency, const Review *review, size_t item, Reasons *reasons)
{
    const Labels *labels = review->labels;
    choose_categories(review, item, reasons);
    double sum = 0;
    for (size_t cell = adjacency->start[item]; cell < adjacency->start[item + 1]; cell++) {
        if (adjacency->weight[cell] == 0)
            continue;
        uint32_t y = adjacency->other[cell];
        Pull pull = {y, vote_of(adjacency, labels, cell),
                     adjacency->association[cell] * adjacency->unit, 1};
        sum += pull.share;
        for (size_t i = 0; i < labels_count(labels, y); i++)
            consider(&reasons[labels_of(labels, y)[i]], pull);
    }
    for (size_t c = 0; c < review->matrix->columns; c++)
        for (size_t i = 0; i < reasons[c].count; i++)
            reasons[c].of[i].share /= sum;
}
