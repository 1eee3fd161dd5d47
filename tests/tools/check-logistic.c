// check-logistic SEED: fits rare categories, where Newton's first step overshoots, and checks that
// each fit ends at the optimum. There, the probabilities add up to the number of members.
#include "check.h"
#include "learned/suggest/logistic.h"

#include <math.h>

enum { ROUNDS = 1000, ITEMS = 500, INTERCEPT = 1, FEATURES };

static double expected_members(Random *random, size_t members)
{
    Cases cases = cases_new(ITEMS, FEATURES);
    double shift = 1 + 5 * random_uniform(random), sum = 0;
    for (size_t item = 0; item < ITEMS; item++) {
        float *features = add_case(&cases, item, item < members, 1);
        features[0] = (float)(random_normal(random) + (item < members ? shift : 0));
        features[INTERCEPT] = 1;
    }
    float centre[FEATURES] = {[INTERCEPT] = logf((float)members / (float)(ITEMS - members))};
    float penalty[FEATURES] = {0.04F, 0.01F};
    float coefficients[FLOAT_LANES] = {[INTERCEPT] = centre[INTERCEPT]};
    fit_logistic(&cases, (Prior){centre, penalty}, coefficients);
    for (size_t item = 0; item < ITEMS; item++) {
        float odds = floats_dot(floats_row(&cases.features, item), coefficients, FLOAT_LANES);
        sum += 1 / (1 + expf(-odds));
    }
    cases_free(&cases);
    return sum;
}

int main(int argc, char **argv)
{
    Random random = seeded(argc, argv);
    for (int round = 0; round < ROUNDS; round++) {
        size_t members = 5 + random_below(&random, 50);
        REQUIRE(fabs(expected_members(&random, members) - (double)members) < 1, round);
    }
    return 0;
}
