#include "algebra/minimise.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

enum { MEMORY = 6, MOST_RETREATS = 5, SMALL_STEPS_TO_STOP = 2 };

// The last few moves, and the changes of the gradient that they made.
typedef struct {
    size_t size, count;
    double *moves, *changes;
    double curvatures[MEMORY];
    double scale;
} History;

static double dot(const double *a, const double *b, size_t size)
{
    double sum = 0;
    for (size_t i = 0; i < size; i++)
        sum += a[i] * b[i];
    return sum;
}

static void add_multiple(double *sum, double factor, const double *term, size_t size)
{
    for (size_t i = 0; i < size; i++)
        sum[i] += factor * term[i];
}

// Multiplies a gradient by the estimate of the inverse Hessian (the two-loop recursion).
static void apply_history(const History *history, const double *step_sizes, double *vector)
{
    size_t size = history->size, oldest = history->count - MIN(history->count, MEMORY);
    double shares[MEMORY] = {0};
    for (size_t step = history->count; step-- > oldest;) {
        size_t k = step % MEMORY;
        shares[k] = dot(history->moves + k * size, vector, size) / history->curvatures[k];
        add_multiple(vector, -shares[k], history->changes + k * size, size);
    }
    for (size_t i = 0; i < size; i++)
        vector[i] *= history->scale * step_sizes[i];
    for (size_t step = oldest; step < history->count; step++) {
        size_t k = step % MEMORY;
        double share = dot(history->changes + k * size, vector, size) / history->curvatures[k];
        add_multiple(vector, shares[k] - share, history->moves + k * size, size);
    }
}

static void remember(History *history, const double *step_sizes, const double *move,
                     const double *change)
{
    size_t size = history->size, k = history->count % MEMORY;
    double curvature = dot(move, change, size), expected = 0;
    for (size_t i = 0; i < size; i++)
        expected += change[i] * change[i] * step_sizes[i];
    // Where the function curves downwards the model does not hold, and longer steps are safe.
    if (!(curvature > 0 && expected > 0)) {
        history->count = 0;
        history->scale *= 2;
        return;
    }
    memcpy(history->moves + k * size, move, size * sizeof *move);
    memcpy(history->changes + k * size, change, size * sizeof *change);
    history->curvatures[k] = curvature;
    history->scale = curvature / expected;
    history->count++;
}

double minimise(const Minimisation *problem, double *x)
{
    size_t size = problem->size;
    double *gradient = allocate((4 + 2 * MEMORY) * size, sizeof *gradient);
    double *move = gradient + size, *trial = move + size, *change = trial + size;
    History history = {size, .moves = change + size, .scale = 1};
    history.changes = history.moves + MEMORY * size;

    double value = problem->objective(problem->context, x, gradient);
    size_t small_steps = 0;
    for (size_t step = 0; step < problem->most_steps && small_steps < SMALL_STEPS_TO_STOP; step++) {
        for (size_t i = 0; i < size; i++)
            move[i] = -gradient[i];
        apply_history(&history, problem->step_sizes, move);

        double lower = value;
        for (size_t retreat = 0; retreat <= MOST_RETREATS && !(lower < value); retreat++) {
            for (size_t i = 0; i < size; i++) {
                move[i] *= retreat ? 0.3 : 1;
                trial[i] = x[i] + move[i];
            }
            lower = problem->objective(problem->context, trial, change);
        }
        if (!(lower < value))
            break;

        add_multiple(change, -1, gradient, size);
        add_multiple(gradient, 1, change, size);
        memcpy(x, trial, size * sizeof *x);
        remember(&history, problem->step_sizes, move, change);
        small_steps = value - lower <= problem->tolerance * value ? small_steps + 1 : 0;
        value = lower;
    }
    free(gradient);
    return value;
}
