// Finds a local minimum of a smooth function, by limited-memory BFGS.
#pragma once

#include <stddef.h>

// Returns the value at x, and fills the gradient.
typedef double Objective(void *context, const double *x, double *gradient);

typedef struct {
    Objective *objective;
    void *context;
    size_t size;
    // For each variable, about the inverse of the function's second derivative.
    const double *step_sizes;
    // It stops once steps lower the value by less than this share of it.
    double tolerance;
    size_t most_steps;
} Minimisation;

// Moves x downhill, and returns the value there.
double minimise(const Minimisation *problem, double *x);
