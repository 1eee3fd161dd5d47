#include "learned/suggest/reasons.h"

#include "base/memory.h"
#include "tsv/writer.h"

#include <math.h>
#include <stdlib.h>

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

enum { MOST_REASONS = 3, MOST_LEANINGS = 5, ITEMS_PER_TASK = 256 };

typedef struct {
    bool is_wanted;
    size_t count;
    Pull of[MOST_REASONS]; // largest share first
} Reasons;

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

// Fills in an element for each category. Returns the sum of all votes on the item.
static double find_reasons(const Adjacency *adjacency, const Review *review, size_t item,
                           Reasons *reasons)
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
    return sum;
}

typedef struct {
    const Review *review;
    const Adjacency *adjacency;
} Evidence;

static void write_reasons(void *context, size_t task, Writer *out)
{
    const Evidence *evidence = context;
    const Labels *labels = evidence->review->labels;
    size_t categories = names_count(labels->categories);
    Reasons *reasons = allocate(categories, sizeof *reasons);
    size_t end = MIN((task + 1) * ITEMS_PER_TASK, evidence->adjacency->size);
    for (size_t item = task * ITEMS_PER_TASK; item < end; item++) {
        double sum = find_reasons(evidence->adjacency, evidence->review, item, reasons);
        for (size_t c = 0; c < categories; c++) {
            for (const Pull *pull = reasons[c].of; pull < reasons[c].of + reasons[c].count;
                 pull++) {
                write_name(out, names_get(labels->items, item));
                write_name(out, names_get(labels->categories, c));
                write_name(out, names_get(labels->items, pull->item));
                write_rounded(out, pull->share / sum, 5);
                // Rounded up, but for the error of single precision.
                write_number(out, ceil(pull->association * (1 - 1e-7)));
                end_row(out);
            }
        }
    }
    free(reasons);
}

void save_reasons(const char *path, const Review *review, const Adjacency *adjacency)
{
    Writer *out = writer_open(path);
    write_header(out, REASONS_HEADER);
    write_in_parallel(out, adjacency->size / ITEMS_PER_TASK + 1, write_reasons,
                      &(Evidence){review, adjacency});
    writer_close(out);
}
