#include "models/descent.h"

#include "algebra/blas.h"
#include "algebra/dense.h"
#include "base/memory.h"
#include "base/random.h"
#include "base/threads.h"

#include <stdlib.h>

enum { MOST_GRAM_COLUMNS = 1024, BLOCK_ROWS = 256, MOST_SWEEPS = 1000 };

static double dot(const double *a, const double *b, size_t count)
{
    return BLAS_NUMBER(cblas_ddot((int)count, a, 1, b, 1));
}

// With the columns' products at hand, a coordinate's step costs as much as there are coordinates.
// Without them, it costs as much as there are rows.
static size_t gram_limit(const Design *design)
{
    return MIN(MIN(design->columns, design->rows), (size_t)MOST_GRAM_COLUMNS);
}

bool descent_uses_gram(const Descent *descent)
{
    return descent->count <= gram_limit(descent->design);
}

bool descent_holds_all(const Descent *descent)
{
    return gram_limit(descent->design) == descent->design->columns;
}

void descent_add(Descent *descent, uint32_t column, double deviation)
{
    descent->coordinates =
        grow(descent->coordinates, &descent->capacity, descent->count + 1, sizeof(Coordinate));
    descent->coordinates[descent->count++] = (Coordinate){column, .deviation = deviation};
}

void descent_reweigh(Descent *descent, const double *weights)
{
    memcpy(descent->weights, weights, descent->design->rows * sizeof *weights);
    // Not cblas_dasum, whose order of adding follows the address of the array.
    descent->total_weight = 0;
    for (size_t row = 0; row < descent->design->rows; row++)
        descent->total_weight += weights[row];
    descent->measured = 0;
}

VECTORISED static void centre_and_weigh(double *restrict out, const double *values, double mean,
                                        const double *weights, size_t count)
{
    for (size_t i = 0; i < count; i++)
        out[i] = weights[i] * (values[i] - mean);
}

// Adds the products of the coordinates from `first` on with all of them.
static void extend_gram(Descent *descent, size_t first)
{
    const Design *design = descent->design;
    size_t count = descent->count, stride = descent->stride = gram_limit(design);
    if (!descent->gram)
        descent->gram = reallocate(NULL, stride * stride, sizeof(double));
    double *gram = descent->gram, roots[BLOCK_ROWS];
    double *block = reallocate(NULL, count * BLOCK_ROWS, sizeof *block);

    for (size_t start = 0; start < design->rows; start += BLOCK_ROWS) {
        size_t rows = MIN((size_t)BLOCK_ROWS, design->rows - start);
        for (size_t i = 0; i < rows; i++)
            roots[i] = sqrt(descent->weights[start + i]);
        for (size_t k = 0; k < count; k++) {
            const Coordinate *c = &descent->coordinates[k];
            centre_and_weigh(block + k * rows, design_column(design, c->column) + start, c->mean,
                             roots, rows);
        }
        const double *added = block + first * rows;
        double kept = start > 0;
        BLAS(cblas_dsyrk(CblasRowMajor, CblasLower, CblasNoTrans, (int)(count - first), (int)rows,
                         1, added, (int)rows, kept, gram + first * stride + first, (int)stride));
        if (first > 0)
            BLAS(cblas_dgemm(CblasRowMajor, CblasNoTrans, CblasTrans, (int)(count - first),
                             (int)first, (int)rows, 1, added, (int)rows, block, (int)rows, kept,
                             gram + first * stride, (int)stride));
    }
    for (size_t k = first; k < count; k++)
        for (size_t other = 0; other < k; other++)
            gram[other * stride + k] = gram[k * stride + other];
    free(block);
}

static void measure_coordinates(Descent *descent, double *scratch)
{
    size_t rows = descent->design->rows;
    for (size_t k = descent->measured; k < descent->count; k++) {
        Coordinate *c = &descent->coordinates[k];
        const double *values = design_column(descent->design, c->column);
        c->mean = dot(values, descent->weights, rows) / descent->total_weight;
        centre_and_weigh(scratch, values, c->mean, descent->weights, rows);
        c->curvature = dot(values, scratch, rows);
    }
    if (descent_uses_gram(descent) && descent->measured < descent->count)
        extend_gram(descent, descent->measured);
    descent->measured = descent->count;
}

static const double *products_of(const Descent *descent, const Coordinate *c)
{
    return descent->gram + (size_t)(c - descent->coordinates) * descent->stride;
}

// The best coefficient while the others stand still.
static double best_coefficient(const Coordinate *c, double slope)
{
    double pull = slope + c->curvature * c->coefficient, excess = fabs(pull) - c->lasso;
    double curvature = c->curvature + c->ridge;
    return excess > 0 && curvature > 0 ? copysign(excess, pull) / curvature : 0;
}

// Sweeps alone crawl where columns are correlated. Newton's step goes towards the exact optimum of
// the coefficients that are not 0, as far as their signs hold.
typedef struct {
    size_t count;
    Coordinate **active;
    Matrix step; // a column: first each one's slope less its penalty's, then its change
} NewtonStep;

static NewtonStep newton_new(const Descent *descent)
{
    NewtonStep newton = {.active = allocate(descent->count, sizeof(Coordinate *))};
    for (size_t k = 0; k < descent->count; k++)
        if (descent->coordinates[k].coefficient != 0)
            newton.active[newton.count++] = &descent->coordinates[k];
    newton.step = matrix_new(newton.count, 1);
    for (size_t i = 0; i < newton.count; i++) {
        const Coordinate *c = newton.active[i];
        newton.step.values[i] =
            c->slope - c->ridge * c->coefficient - copysign(c->lasso, c->coefficient);
    }
    return newton;
}

// A trace more than the penalty's curvature lets equal columns through.
static double damping(const Coordinate *c)
{
    return c->ridge + 1e-10 * c->curvature;
}

// Shortens the step to where the first coefficient would change its sign, and takes it.
static void take_within_signs(NewtonStep *newton)
{
    double length = 1, *step = newton->step.values;
    for (size_t i = 0; i < newton->count; i++)
        if (newton->active[i]->lasso > 0 && newton->active[i]->coefficient * step[i] < 0)
            length = fmin(length, -newton->active[i]->coefficient / step[i]);
    for (size_t i = 0; i < newton->count; i++)
        newton->active[i]->coefficient += step[i] *= length;
}

static void newton_by_gram(Descent *descent, double *slopes)
{
    NewtonStep newton = newton_new(descent);
    Matrix system = matrix_new(newton.count, newton.count);
    for (size_t i = 0; i < newton.count; i++) {
        for (size_t j = 0; j < newton.count; j++)
            matrix_row(&system, i)[j] =
                products_of(descent, newton.active[i])[newton.active[j] - descent->coordinates];
        matrix_row(&system, i)[i] += damping(newton.active[i]);
    }
    if (cholesky_solve(&system, &newton.step)) {
        take_within_signs(&newton);
        for (size_t i = 0; i < newton.count; i++)
            BLAS_VECTOR(cblas_daxpy((int)descent->count, -newton.step.values[i],
                                    products_of(descent, newton.active[i]), 1, slopes, 1));
    }
    matrix_free(&system);
    matrix_free(&newton.step);
    free(newton.active);
}

// Returns the largest imbalance that is left.
VECTORISED static double sweep_gram(Descent *descent, double *restrict slopes)
{
    size_t count = descent->count;
    for (size_t k = 0; k < count; k++) {
        Coordinate *c = &descent->coordinates[k];
        double best = best_coefficient(c, slopes[k]), change = best - c->coefficient;
        if (change == 0)
            continue;
        c->coefficient = best;
        const double *products = products_of(descent, c);
        for (size_t other = 0; other < count; other++)
            slopes[other] -= change * products[other];
    }
    double worst = 0;
    for (size_t k = 0; k < count; k++) {
        descent->coordinates[k].slope = slopes[k];
        double excess = imbalance(&descent->coordinates[k]);
        worst = MAX(worst, excess);
    }
    return worst;
}

static void descend_by_gram(Descent *descent, double tolerance, double *slopes)
{
    for (size_t k = 0; k < descent->count; k++)
        slopes[k] = descent->coordinates[k].slope;
    size_t sweeps_per_step = 4 + descent->count / 6; // which cost about as much as one step
    for (size_t sweep = 1; sweep < MOST_SWEEPS && sweep_gram(descent, slopes) > tolerance; sweep++)
        if (sweep % sweeps_per_step == 0)
            newton_by_gram(descent, slopes);
}

// `moved` holds each row's weight times the change in its prediction so far.
VECTORISED static void move_rows(const Descent *descent, const Coordinate *c, double change,
                                 double *restrict moved)
{
    const double *values = design_column(descent->design, c->column), *weights = descent->weights;
    double mean = c->mean;
    for (size_t i = 0, rows = descent->design->rows; i < rows; i++)
        moved[i] += change * weights[i] * (values[i] - mean);
}

// Returns the largest imbalance that was met.
static double sweep_rows(Descent *descent, const uint32_t *order, bool with_zeros,
                         double *restrict moved)
{
    size_t rows = descent->design->rows;
    double worst = 0;
    for (size_t k = 0; k < descent->count; k++) {
        Coordinate *c = &descent->coordinates[order[k]];
        if (c->coefficient == 0 && !with_zeros)
            continue;
        const double *values = design_column(descent->design, c->column);
        double slope = c->slope - dot(values, moved, rows);
        double best = best_coefficient(c, slope), change = best - c->coefficient;
        if (change == 0)
            continue;
        c->coefficient = best;
        move_rows(descent, c, change, moved);
        double excess = fabs(change) * (c->curvature + c->ridge) / c->deviation;
        worst = MAX(worst, excess);
    }
    return worst;
}

// With more columns than rows, Woodbury's identity leaves an equation for each row: with S the
// weighted columns over the roots of their damping, (SS' + I)⁻¹ = I - S (S'S + I)⁻¹ S'.
static void newton_by_rows(Descent *descent, double *moved)
{
    size_t rows = descent->design->rows;
    NewtonStep newton = newton_new(descent);
    Matrix scaled = matrix_new(newton.count, rows), roots = matrix_new(rows, 1);
    for (size_t row = 0; row < rows; row++)
        roots.values[row] = sqrt(descent->weights[row]);
    for (size_t i = 0; i < newton.count; i++) {
        const double *values = design_column(descent->design, newton.active[i]->column);
        double factor = 1 / sqrt(damping(newton.active[i]));
        centre_and_weigh(matrix_row(&scaled, i), values, newton.active[i]->mean, roots.values,
                         rows);
        BLAS_VECTOR(cblas_dscal((int)rows, factor, matrix_row(&scaled, i), 1));
        newton.step.values[i] -= dot(values, moved, rows);
        newton.step.values[i] *= factor;
    }
    Matrix system = matrix_product(&scaled, TRANSPOSED, &scaled, AS_IS);
    Matrix sides = matrix_product(&scaled, TRANSPOSED, &newton.step, AS_IS);
    for (size_t row = 0; row < rows; row++)
        matrix_row(&system, row)[row] += 1;

    if (cholesky_solve(&system, &sides)) {
        for (size_t i = 0; i < newton.count; i++) {
            newton.step.values[i] -= dot(matrix_row(&scaled, i), sides.values, rows);
            newton.step.values[i] /= sqrt(damping(newton.active[i]));
        }
        take_within_signs(&newton);
        for (size_t i = 0; i < newton.count; i++)
            move_rows(descent, newton.active[i], newton.step.values[i], moved);
    }
    matrix_free(&sides);
    matrix_free(&system);
    matrix_free(&roots);
    matrix_free(&scaled);
    matrix_free(&newton.step);
    free(newton.active);
}

static void descend_by_rows(Descent *descent, double tolerance, double *moved)
{
    memset(moved, 0, descent->design->rows * sizeof *moved);
    Random random = random_stream(0, 0);
    bool with_zeros = true;
    size_t rows = descent->design->rows, sweeps_per_step = 20 + rows / 4;
    for (size_t sweep = 1; sweep < MOST_SWEEPS; sweep++) {
        // In a fixed order, many correlated columns converge far more slowly.
        uint32_t *order = random_permutation(&random, descent->count);
        bool settled = sweep_rows(descent, order, with_zeros, moved) <= tolerance;
        free(order);
        if (settled && with_zeros)
            break;
        with_zeros = settled;
        if (sweep % sweeps_per_step == 0 && !settled && rows < descent->count)
            newton_by_rows(descent, moved);
    }
}

// The sum of mean * coefficient, which the intercept takes up as the columns are centred.
static double offset_of(const Descent *descent)
{
    double offset = 0;
    for (size_t k = 0; k < descent->count; k++)
        offset += descent->coordinates[k].mean * descent->coordinates[k].coefficient;
    return offset;
}

double descend(Descent *descent, double intercept_slope, double tolerance)
{
    double *scratch = reallocate(NULL, descent->design->rows, sizeof *scratch);
    measure_coordinates(descent, scratch);
    for (size_t k = 0; k < descent->count; k++)
        descent->coordinates[k].slope -= descent->coordinates[k].mean * intercept_slope;

    double offset = offset_of(descent);
    if (descent_uses_gram(descent))
        descend_by_gram(descent, tolerance, scratch);
    else
        descend_by_rows(descent, tolerance, scratch);
    free(scratch);
    return intercept_slope / descent->total_weight + offset - offset_of(descent);
}
