#include "plot/seriation.h"

#include "base/memory.h"

#include <math.h>
#include <stdlib.h>

typedef struct {
    uint32_t *members; // in their order
    size_t count;      // 0 once it has joined another
} Cluster;

static double mean_distance(const Matrix *distances, Cluster a, Cluster b)
{
    double sum = 0;
    for (size_t i = 0; i < a.count; i++)
        for (size_t j = 0; j < b.count; j++)
            sum += matrix_row(distances, a.members[i])[b.members[j]];
    return sum / (double)(a.count * b.count);
}

static void reverse(Cluster cluster)
{
    for (size_t i = 0, j = cluster.count - 1; i < j; i++, j--) {
        uint32_t member = cluster.members[i];
        cluster.members[i] = cluster.members[j];
        cluster.members[j] = member;
    }
}

// Appends b to a, each turned so that their closest ends meet.
static void join(const Matrix *distances, Cluster *a, Cluster *b)
{
    double least = INFINITY;
    bool turn_a = false, turn_b = false;
    for (int turns = 0; turns < 4; turns++) {
        uint32_t from = a->members[turns & 1 ? 0 : a->count - 1];
        uint32_t to = b->members[turns & 2 ? b->count - 1 : 0];
        if (matrix_row(distances, from)[to] < least) {
            least = matrix_row(distances, from)[to];
            turn_a = turns & 1;
            turn_b = turns & 2;
        }
    }
    if (turn_a)
        reverse(*a);
    if (turn_b)
        reverse(*b);
    memcpy(a->members + a->count, b->members, b->count * sizeof *b->members);
    a->count += b->count;
    b->count = 0;
}

void seriate(uint32_t *chosen, const Matrix *distances)
{
    size_t count = distances->rows;
    Cluster *clusters = allocate(count, sizeof *clusters);
    uint32_t *members = allocate(count * count, sizeof *members);
    for (size_t i = 0; i < count; i++) {
        clusters[i] = (Cluster){members + i * count, 1};
        clusters[i].members[0] = (uint32_t)i;
    }
    for (size_t joined = 1; joined < count; joined++) {
        size_t first = 0, second = 0;
        double least = INFINITY;
        for (size_t a = 0; a < count; a++) {
            for (size_t b = a + 1; b < count && clusters[a].count; b++) {
                if (!clusters[b].count)
                    continue;
                double distance = mean_distance(distances, clusters[a], clusters[b]);
                if (distance < least || second == 0) {
                    least = distance;
                    first = a;
                    second = b;
                }
            }
        }
        join(distances, &clusters[first], &clusters[second]);
    }
    // The first cluster, at the start of `members`, has taken in all others.
    for (size_t i = 0; i < count; i++)
        members[i] = chosen[members[i]];
    memcpy(chosen, members, count * sizeof *chosen);
    free(members);
    free(clusters);
}
