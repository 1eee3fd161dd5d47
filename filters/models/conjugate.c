#include "models/conjugate.h"

#include "base/threads.h"

#include <math.h>

static double pull_on(const Coordinate *c)
{
    return c->slope - c->ridge * c->coefficient;
}

// Polak and Ribière's rule, preconditioned by the curvature that uncorrelated columns would have.
static void turn(const Net *net, Search *search)
{
    const Coordinate *first = net->descent.coordinates, *end = first + net->descent.count;
    double *direction = search->direction, *downhill = search->downhill;
    double weight = net->total_curvature;

    size_t last = net->problem.design->columns;
    double steepness = net->intercept_slope * net->intercept_slope / weight;
    double overlap = net->intercept_slope * downhill[last] / weight;
    downhill[last] = net->intercept_slope;
    for (const Coordinate *c = first; c < end; c++) {
        double step = pull_on(c) / (weight * c->deviation * c->deviation + c->ridge);
        steepness += step * pull_on(c);
        overlap += step * downhill[c->column];
        downhill[c->column] = pull_on(c);
    }
    double kept = search->steepness > 0 ? fmax(0, (steepness - overlap) / search->steepness) : 0;
    search->steepness = steepness;

    direction[last] = kept * direction[last] + downhill[last] / weight;
    for (const Coordinate *c = first; c < end; c++)
        direction[c->column] = kept * direction[c->column] +
                               pull_on(c) / (weight * c->deviation * c->deviation + c->ridge);
}

// Finds the rows' change along the direction, and returns the length of Newton's step there.
VECTORISED static double step_length(const Net *net, const Search *search)
{
    const Design *design = net->problem.design;
    double *change = search->change, shift = search->direction[design->columns];
    for (size_t row = 0; row < design->rows; row++)
        change[row] = shift;
    design_combine(design, 0, design->rows, search->direction, change);

    double fall = shift * net->intercept_slope, curvature = 0;
#pragma omp simd reduction(+ : curvature)
    for (size_t row = 0; row < design->rows; row++)
        curvature += net->curvatures[row] * change[row] * change[row];
    for (size_t k = 0; k < net->descent.count; k++) {
        const Coordinate *c = &net->descent.coordinates[k];
        fall += search->direction[c->column] * pull_on(c);
        curvature += search->direction[c->column] * search->direction[c->column] * c->ridge;
    }
    return curvature > 0 ? fall / curvature : 0;
}

static void advance(Net *net, const Search *search, double length)
{
    net->intercept += length * search->direction[net->problem.design->columns];
    for (size_t k = 0; k < net->descent.count; k++)
        net->descent.coordinates[k].coefficient +=
            length * search->direction[net->descent.coordinates[k].column];
    for (size_t row = 0; row < net->problem.design->rows; row++)
        net->predictions[row] += length * search->change[row];
    net_evaluate_at(net, NULL);
}

void search_step(Search *search, Net *net)
{
    turn(net, search);
    double ceiling = net_ceiling(net), length = step_length(net, search);
    advance(net, search, length);
    for (int halvings = 0; halvings < MOST_HALVINGS && net_objective(net) > ceiling; halvings++) {
        length /= 2;
        advance(net, search, -length);
    }
}
