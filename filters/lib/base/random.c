#include "base/random.h"

#include "base/memory.h"

#include <math.h>

double random_normal(Random *random)
{
    double radius = sqrt(-2 * log(1 - random_uniform(random)));
    return radius * cos(2 * M_PI * random_uniform(random));
}

uint32_t random_poisson(Random *random, double mean)
{
    uint32_t count = 0;
    double chance = exp(-mean), rest = random_uniform(random);
    while (rest >= chance && chance > 0) {
        rest -= chance;
        chance *= mean / ++count;
    }
    return count;
}

uint32_t *random_permutation(Random *random, size_t count)
{
    uint32_t *order = allocate(count, sizeof *order);
    for (size_t i = 0; i < count; i++) {
        size_t other = random_below(random, i + 1);
        order[i] = order[other];
        order[other] = (uint32_t)i;
    }
    return order;
}
