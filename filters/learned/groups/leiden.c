#include "learned/groups/leiden.h"

#include "base/memory.h"
#include "base/messages.h"

#include <igraph.h>
#include <stdlib.h>

// A small graph is cheap to divide and the most swayed by chance, so the best of many runs is kept.
enum { ITERATIONS = 3, MOST_RUNS = 20, LINKS_IN_ALL_RUNS = 100000 };

// The randomness of Leiden's refinement, as its authors set it for weights of about 1.
static const double RANDOMNESS = 0.01;

static void fail_in_igraph(const char *reason, const char *file, int line, igraph_error_t error)
{
    (void)file, (void)line;
    fail("igraph cannot find the groups: %s (%s)", reason, igraph_strerror(error));
}

// Returns the modularity, which is Leiden's objective where nodes weigh as much as their links.
static double run_leiden(const igraph_t *graph, const igraph_vector_t *weights, double resolution,
                         igraph_vector_int_t *membership)
{
    igraph_vector_t strengths;
    igraph_vector_init(&strengths, 0);
    igraph_strength(graph, &strengths, igraph_vss_all(), IGRAPH_ALL, IGRAPH_LOOPS, weights);
    double scaled = resolution / igraph_vector_sum(&strengths), modularity = 0;
    igraph_integer_t communities = 0;
#if IGRAPH_VERSION_MAJOR >= 1
    igraph_community_leiden(graph, weights, &strengths, NULL, scaled, RANDOMNESS, false, ITERATIONS,
                            membership, &communities, &modularity);
#else
    igraph_community_leiden(graph, weights, &strengths, scaled, RANDOMNESS, false, ITERATIONS,
                            membership, &communities, &modularity);
#endif
    igraph_vector_destroy(&strengths);
    return modularity;
}

uint32_t *leiden_communities(size_t nodes, const WeightedLink *links, size_t count,
                             double resolution, uint64_t seed)
{
    igraph_set_error_handler(fail_in_igraph);
    igraph_rng_seed(igraph_rng_default(), seed);
    igraph_vector_int_t ends, membership;
    igraph_vector_t weights;
    igraph_vector_int_init(&ends, 2 * (igraph_integer_t)count);
    igraph_vector_int_init(&membership, (igraph_integer_t)nodes);
    igraph_vector_init(&weights, (igraph_integer_t)count);
    double mean = 0;
    for (size_t i = 0; i < count; i++)
        mean += links[i].weight / (double)count;
    for (size_t i = 0; i < count; i++) {
        VECTOR(ends)[2 * i] = links[i].from;
        VECTOR(ends)[2 * i + 1] = links[i].to;
        VECTOR(weights)[i] = links[i].weight / mean;
    }
    igraph_t graph;
    igraph_create(&graph, &ends, (igraph_integer_t)nodes, IGRAPH_UNDIRECTED);

    uint32_t *communities = allocate(nodes, sizeof *communities);
    double highest = 0;
    for (size_t run = 0; run == 0 || (run < MOST_RUNS && (run + 1) * count <= LINKS_IN_ALL_RUNS);
         run++) {
        double modularity = run_leiden(&graph, &weights, resolution, &membership);
        if (run > 0 && modularity <= highest)
            continue;
        highest = modularity;
        for (size_t node = 0; node < nodes; node++)
            communities[node] = (uint32_t)VECTOR(membership)[node];
    }
    igraph_destroy(&graph);
    igraph_vector_int_destroy(&ends);
    igraph_vector_int_destroy(&membership);
    igraph_vector_destroy(&weights);
    return communities;
}
