#include "learned/suggest/votes.h"

#include "base/memory.h"

#include <stdlib.h>

// The base rates' part in a second-hand vote, of which all voters together have 1 at most.
static const float BASE_RATES_PART = 0.02F;

// A new matrix: 1 where the item has the category, and in a last column if it has any.
static Floats ballots_of(const Training *training)
{
    Floats ballots = floats_new(training->items, training->categories + 1);
    for (size_t i = 0; i < training->labelled_count; i++) {
        size_t x = training->labelled[i];
        for (size_t k = 0; k < labels_count(training->labels, x); k++)
            floats_row(&ballots, x)[labels_of(training->labels, x)[k]] = 1;
        floats_row(&ballots, x)[training->categories] = 1;
    }
    return ballots;
}

// Turns an item's sums of ballots into means, in which the base rates have this weight.
static void count_ballots(const Training *training, size_t x, float *sums, float prior)
{
    float whole = MAX(sums[training->categories], 0) + prior;
    const Labels *labels = training->labels;
    size_t others = training->labelled_count - (labels_count(labels, x) > 0);
    for (size_t c = 0; c < training->categories; c++) {
        double rate = rate_of(labels->sizes[c] - labels_has(labels, x, c), others);
        sums[c] = (MAX(sums[c], 0) + prior * (float)rate) / whole;
    }
}

// The step of a random walk is the weights over their row's sum. Two of them lead back to the item
// with a chance that is known, so its own ballot can be taken out again.
static Floats vote_second_hand(const Training *training, const Adjacency *adjacency,
                               const Floats *ballots, const Floats *means, const float *scale)
{
    Floats sums = adjacency_times(adjacency, means);
#pragma omp parallel for schedule(dynamic, 256) if (sums.rows > 1000)
    for (size_t x = 0; x < sums.rows; x++) {
        float back = 0, *row = floats_row(&sums, x);
        for (size_t cell = adjacency->start[x]; cell < adjacency->start[x + 1]; cell++)
            back +=
                adjacency->weight[cell] * scale[adjacency->other[cell]] * adjacency->weight[cell];
        for (size_t c = 0; c < sums.columns; c++)
            row[c] = scale[x] * (row[c] - back * floats_row(ballots, x)[c]);
        count_ballots(training, x, row, BASE_RATES_PART);
    }
    return sums;
}

Floats vote(const Training *training, const Adjacency *adjacency, Floats *second_hand)
{
    Floats ballots = ballots_of(training), means = adjacency_times(adjacency, &ballots);
    float *scale = allocate(means.rows, sizeof *scale);
    float *typical = allocate(means.rows, sizeof *typical);
#pragma omp parallel for schedule(dynamic, 256) if (means.rows > 1000)
    for (size_t x = 0; x < means.rows; x++) {
        double total = 0, squares = 0;
        for (size_t cell = adjacency->start[x]; cell < adjacency->start[x + 1]; cell++) {
            double weight = adjacency->weight[cell];
            total += weight;
            squares += weight * weight;
        }
        bool has_neighbours = total > 1e-30;
        scale[x] = has_neighbours ? (float)(1 / total) : 0;
        typical[x] = has_neighbours ? (float)(squares / total / total) : 1;
        for (size_t c = 0; c < means.columns; c++)
            floats_row(&means, x)[c] *= scale[x];
    }
    *second_hand = vote_second_hand(training, adjacency, &ballots, &means, scale);
    // The base rates vote as one typical neighbour.
#pragma omp parallel for if (means.rows > 1000)
    for (size_t x = 0; x < means.rows; x++)
        count_ballots(training, x, floats_row(&means, x), typical[x]);
    free(ballots.values);
    free(scale);
    free(typical);
    return means;
}
