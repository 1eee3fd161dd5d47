#include "suggest/experts.h"

#include "base/memory.h"
#include "base/random.h"
#include "models/elastic_net.h"
#include "suggest/newton.h"

#include <stdlib.h>

static void poll_companions(const Panel *panel, size_t x)
{
    const Company *company = panel->company;
    Opinions *opinions = opinions_on(panel, x);
    float labelled = 0, total = 0, squares = 0;
    for (size_t e = company->start[x]; e < company->start[x + 1]; e++) {
        Companion companion = company->companions[e];
        float lift = expf(MIN(companion.pmi, 30));
        size_t count = labels_count(panel->labels, companion.other);
        const uint32_t *categories = labels_of(panel->labels, companion.other);
        for (size_t i = 0; i < count; i++)
            opinions[categories[i]].of[EXPERT_COMPANIONS] += lift;
        labelled += count ? lift : 0;
        total += lift;
        squares += lift * lift;
    }
    // The base rates vote as one typical companion.
    float typical = squares > 0 ? squares / total : 1;
    for (size_t c = 0; c < panel->categories; c++) {
        float *votes = &opinions[c].of[EXPERT_COMPANIONS];
        *votes = (*votes + typical * (float)base_rate_without(panel, c, x)) / (labelled + typical);
    }
}

enum { POPULARITY = SMOOTH_DIMENSIONS, INTERCEPT, FEATURES };
// A regression learns from about this many items at most that have the category, and as many that
// do not.
enum { MOST_CASES = 3000 };
static const double PENALTY = 0.03, INTERCEPT_PENALTY = 0.01;
// Popularity is one hint among many, so it is about as large as one of the other features.
static const double POPULARITY_SCALE = 0.2;

static void describe_item(const Panel *panel, size_t x, double *features)
{
    memcpy(features, matrix_row(&panel->embedding->smooth, x), SMOOTH_DIMENSIONS * sizeof(double));
    features[POPULARITY] = POPULARITY_SCALE * panel->company->popularity[x];
    features[INTERCEPT] = 1;
}

static void regress_category(const Panel *panel, size_t category)
{
    size_t positives = panel->labels->sizes[category];
    Cases cases = cases_new(FEATURES);
    Random random = random_stream(0, category);
    for (size_t i = 0; i < panel->labelled_count; i++) {
        size_t x = panel->labelled[i];
        bool truth = labels_has(panel->labels, x, category);
        size_t alike = truth ? positives : panel->labelled_count - positives;
        double chance = MIN(1, MOST_CASES / (double)alike);
        if (random_uniform(&random) < chance)
            describe_item(panel, x, add_case(&cases, (Case){x, truth, 1 / chance}));
    }

    double centre[FEATURES] = {[INTERCEPT] = logit(base_rate(panel, category))};
    double penalty[FEATURES], weights[FEATURES], features[FEATURES];
    for (size_t k = 0; k < FEATURES; k++) {
        penalty[k] = k == INTERCEPT ? INTERCEPT_PENALTY : PENALTY;
        weights[k] = centre[k];
    }
    double *left_out = allocate(cases.count, sizeof *left_out);
    fit_logistic_newton(&cases, (Prior){centre, penalty}, weights, left_out);

    for (size_t x = 0, next = 0; x < panel->company->size; x++) {
        describe_item(panel, x, features);
        bool is_case = next < cases.count && cases.cases[next].item == x;
        double odds = is_case ? left_out[next++] : log_odds(weights, features, FEATURES);
        opinions_on(panel, x)[category].of[EXPERT_LOGISTIC] = (float)logistic(odds);
    }
    free(left_out);
    cases_free(&cases);
}

enum { SMALLEST_DISTRICT = 256, LARGEST_DISTRICT = 4096 };

// Larger districts predict better. At this size, the factorisations and the comparisons of company
// each take some seconds at most.
static size_t affordable_district(const Panel *panel)
{
    const double FACTORING_STEPS = 6e10, COMPARING_STEPS = 6e10;
    const Company *company = panel->company;
    double size = MIN(sqrt(FACTORING_STEPS / (double)panel->labelled_count),
                      COMPARING_STEPS / (double)company->start[company->size]);
    return (size_t)MIN(MAX(size, SMALLEST_DISTRICT), LARGEST_DISTRICT);
}

// How much lower the expert's squared error on the labelled items is than the base rates'.
static double merit(const Panel *panel, Expert expert)
{
    double sum = 0;
    for (size_t i = 0; i < panel->labelled_count; i++) {
        for (size_t c = 0, x = panel->labelled[i]; c < panel->categories; c++) {
            double truth = labels_has(panel->labels, x, c);
            sum += pow(truth - base_rate(panel, c), 2) -
                   pow(truth - opinions_on(panel, x)[c].of[expert], 2);
        }
    }
    return sum;
}

void consult_experts(const Panel *panel)
{
    size_t district_size = affordable_district(panel);
#pragma omp parallel
#pragma omp single
    {
        // A lone district is the longest task, so it starts first and the rest fill in around it.
#pragma omp task
        consult_kernels(panel, FIRST_ROUND, district_size);
        for (size_t category = 0; category < panel->categories; category++) {
#pragma omp task
            regress_category(panel, category);
        }
    }
#pragma omp parallel for schedule(dynamic, 64)
    for (size_t x = 0; x < panel->company->size; x++)
        poll_companions(panel, x);

    // Where links say more than the embedding does, as in ratings, the other kernels add too
    // little to be worth large districts.
    if (merit(panel, EXPERT_CLOSE_LINKS) > 1.1 * merit(panel, EXPERT_LOGISTIC))
        district_size = SMALLEST_DISTRICT;
#pragma omp parallel
#pragma omp single
    consult_kernels(panel, SECOND_ROUND, district_size);
}
