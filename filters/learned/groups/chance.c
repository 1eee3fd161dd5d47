#include "learned/groups/chance.h"

#include "base/memory.h"
#include "base/random.h"
#include "learned/pairs/weighing.h"
#include "mds/rows.h"

#include <math.h>
#include <stdlib.h>

enum { TRIAL_ROWS = 1000000, TRIAL_RUNS = 4, MIXING_ROUNDS = 10, SHUFFLES = 30 };

// In standard deviations. The first group must reach what noise does less than once in a million
// tries. That shows a pattern, and lets the others pass at what noise does once in a hundred.
static const double FIRST_BAR = 5, LATER_BAR = 2.5;
// No shuffle is quite like the way that lists are made, and among millions of rows that shows.
static const double LEAST_LIFT = 1.05;
// Rare meetings come in whole numbers, and then one or two must not look like many deviations.
static const double LEAST_VARIANCE = 0.25;

// Deals anew the items that only one of two lists holds, which keeps the length of each list and
// the popularity of each item (Curveball; Strona and others, 2014).
static void trade(const ItemSets *lists, size_t a, size_t b, bool *only_in_a, uint32_t **places,
                  Random *random)
{
    uint32_t *items = lists->items;
    const size_t *start = lists->start;
    size_t count = 0;
    for (size_t i = start[a]; i < start[a + 1]; i++)
        only_in_a[items[i]] = true;
    for (size_t i = start[b]; i < start[b + 1]; i++) {
        places[count] = &items[i];
        count += !only_in_a[items[i]];
        only_in_a[items[i]] = false;
    }
    size_t of_b = count;
    for (size_t i = start[a]; i < start[a + 1]; i++) {
        places[count] = &items[i];
        count += only_in_a[items[i]];
        only_in_a[items[i]] = false;
    }
    for (size_t i = 0; i < of_b; i++) {
        uint32_t *other = places[i + random_below(random, count - i)], item = *other;
        *other = *places[i];
        *places[i] = item;
    }
}

// The pairs within each group, over the length of their list, lest a few long ones decide.
static void add_meetings(const ItemSets *lists, const Grouping *trial, double *meetings)
{
    uint32_t *held = allocate(trial->count + 1, sizeof *held);
    for (const size_t *start = lists->start; start < lists->start + lists->count; start++) {
        double share = 1 / (double)(start[1] - start[0]);
        for (size_t i = start[0]; i < start[1]; i++) {
            size_t group = group_or_rest(trial, lists->items[i]);
            meetings[group] += share * held[group]++;
        }
        memset(held, 0, (trial->count + 1) * sizeof *held);
    }
    free(held);
}

// A new array of whether each group meets more in the lists than in their shuffles. Spoils them.
static bool *beat_shuffles(const ItemSets *lists, const Grouping *trial, size_t size, uint64_t seed)
{
    Matrix meetings = matrix_new(SHUFFLES + 1, trial->count + 1);
    add_meetings(lists, trial, matrix_row(&meetings, SHUFFLES));
    bool *marks = allocate(size, sizeof *marks), *passes = allocate(trial->count, sizeof *passes);
    uint32_t **places = allocate(size + 1, sizeof *places);
    Random random = random_stream(seed, 0);
    for (size_t round = 0; round < MIXING_ROUNDS + SHUFFLES; round++) {
        uint32_t *order = random_permutation(&random, lists->count);
        for (size_t i = 1; i < lists->count; i += 2)
            trade(lists, order[i - 1], order[i], marks, places, &random);
        free(order);
        if (round >= MIXING_ROUNDS)
            add_meetings(lists, trial, matrix_row(&meetings, round - MIXING_ROUNDS));
    }
    bool has_pattern = false;
    for (size_t group = 0; group < trial->count; group++) {
        double seen = matrix_row(&meetings, SHUFFLES)[group], mean = 0, variance = LEAST_VARIANCE;
        for (size_t i = 0; i < SHUFFLES; i++)
            mean += matrix_row(&meetings, i)[group] / SHUFFLES;
        for (size_t i = 0; i < SHUFFLES; i++)
            variance += pow(matrix_row(&meetings, i)[group] - mean, 2) / (SHUFFLES - 1);
        double deviations = seen > LEAST_LIFT * mean ? (seen - mean) / sqrt(variance) : 0;
        has_pattern |= deviations > FIRST_BAR;
        passes[group] = deviations > LATER_BAR;
    }
    if (!has_pattern)
        memset(passes, 0, trial->count * sizeof *passes);
    matrix_free(&meetings);
    free(marks);
    free(places);
    return passes;
}

bool *borne_out(const Grouping *grouping, const Names *items, const Sample *sample, Search search)
{
    size_t size = names_count(sample->items), count = sample->lists.count;
    while (count > 2 && sample->lists.start[count] > TRIAL_ROWS)
        count--;
    ItemSets forming = {count / 2, sample->lists.start, sample->lists.items};
    ItemSets judging = {count - count / 2, forming.start + count / 2, forming.items};
    search.runs = TRIAL_RUNS;
    Network network = network_of_lists(&forming, size);
    Grouping trial = find_groups(&network, search);
    bool *passes = beat_shuffles(&judging, &trial, size, search.seed);

    Matrix shared = matrix_new(grouping->count + 1, trial.count);
    double *sizes = matrix_row(&shared, grouping->count);
    for (size_t item = 0; item < size; item++) {
        uint32_t same = names_find(items, names_get(sample->items, item));
        uint32_t group = same == NO_NAME ? NO_NAME : grouping->group_of[same];
        if (group != NO_NAME && trial.group_of[item] != NO_NAME) {
            matrix_row(&shared, group)[trial.group_of[item]]++;
            sizes[trial.group_of[item]]++;
        }
    }
    bool *is_real = allocate(grouping->count, sizeof *is_real);
    double all = sum_of(sizes, trial.count);
    for (size_t group = 0; group < grouping->count; group++) {
        // The correlation with the likest must be strong, or else beyond chance.
        double best = MIN(0.5, 3 / sqrt(all)),
               own = sum_of(matrix_row(&shared, group), trial.count);
        for (size_t other = 0; other < trial.count; other++) {
            double excess = all * matrix_row(&shared, group)[other] - own * sizes[other];
            double spread = sqrt(own * (all - own) * sizes[other] * (all - sizes[other]));
            if (excess > best * spread) {
                best = excess / spread;
                is_real[group] = passes[other];
            }
        }
    }
    matrix_free(&shared);
    free(passes);
    free(trial.group_of);
    return is_real;
}

// Over a group's members, each weighed by the sum of its pairs.
typedef struct {
    double weight, squares, inner, rarity, noise;
} Moments;

// Take the pairs less what popularity explains, each over the roots of both items' sums. How far a
// group holds together is that matrix's Rayleigh quotient. With random lists no eigenvalue exceeds
// 1/n + 2√v (Marchenko and Pastur), for items in n lists and rows whose squares sum to v; and a
// set of items reaches only Parisi's share of that (Dembo, Montanari and Sen, 2017).
static bool *beyond_noise(const Grouping *grouping, const Graph *graph, bool has_counts)
{
    static const double PARISI = 0.7632;
    Margins margins = margins_of(graph, NULL);
    Moments *moments = allocate(grouping->count + 1, sizeof *moments);
    double total = sum_of(margins.totals, graph->size);
    double squares = squared_length(margins.totals, graph->size);
    for (size_t x = 0; x < graph->size; x++) {
        double sum = margins.totals[x];
        Moments *own = &moments[group_or_rest(grouping, x)];
        own->weight += sum;
        own->squares += sum * sum;
        own->rarity += has_counts && sum > 0 ? sum / margins.strongest[x] : 0;
        own->noise += sum * sum / total * (1 - sum / total);
        for (const Edge *edge = graph->edges + graph->start[x];
             edge < graph->edges + graph->start[x + 1]; edge++) {
            Moments *other = &moments[group_or_rest(grouping, edge->other)];
            double weight = edge_weight(graph, *edge), partner = margins.totals[edge->other];
            double square = weight > 0 ? weight * (weight / (sum * partner) - 2 / total) : 0;
            own->inner += own == other ? 2 * weight : 0;
            own->noise += sum * square;
            other->noise += partner * square;
        }
    }
    bool has_pattern = false;
    for (const Moments *group = moments; group < moments + grouping->count; group++) {
        double weight = group->weight;
        double expected = (weight - group->squares / weight) / (total - squares / total);
        double edge = group->rarity / weight + 2 * sqrt(MAX(group->noise, 0) / weight);
        has_pattern |= weight < total &&
                       group->inner / weight - expected > PARISI * edge * (1 - weight / total);
    }
    free(margins.strongest);
    free(margins.totals);
    free(moments);
    return memset(allocate(grouping->count, sizeof(bool)), has_pattern, grouping->count);
}

bool *judge_groups(const Grouping *grouping, const Graph *graph, bool has_counts,
                   const Sample *sample, Search search)
{
    return sample->items ? borne_out(grouping, graph->items, sample, search)
                         : beyond_noise(grouping, graph, has_counts);
}

bool *judge_stored(const Labels *labels, const Graph *graph, bool has_counts, const Sample *sample,
                   Search search)
{
    // An item counts in its smallest group. The rest form one more, for a lone group to beat.
    uint32_t rest = (uint32_t)names_count(labels->categories);
    Grouping grouping = {rest + 1, .group_of = allocate(graph->size, sizeof(uint32_t))};
    for (size_t item = 0; item < graph->size; item++)
        grouping.group_of[item] =
            labels_count(labels, item) ? labels->category[labels->start[item + 1] - 1] : rest;
    bool *is_real = judge_groups(&grouping, graph, has_counts, sample, search);
    size_t passing = 0;
    for (size_t group = 0; group < rest; group++)
        passing += is_real[group] ? labels->sizes[group] : 0;
    if (2 * passing < labels->start[graph->size])
        memset(is_real, 0, rest * sizeof *is_real);
    free(grouping.group_of);
    return is_real;
}
