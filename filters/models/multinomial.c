#include "models/multinomial.h"

#include "base/memory.h"

#include <math.h>
#include <stdlib.h>

// Every category is taken to have this many average rows besides its own. So what a small one
// happens to lack is as likely as elsewhere, and not impossible.
static const double PRIOR_ROWS = 20;

Predictor fit_multinomial(const Matrix *counts, const uint32_t *rows, const double *is_member,
                          size_t count)
{
    Predictor predictor = {MODEL_MULTINOMIAL, .terms = allocate(counts->columns, sizeof(Term))};
    double *sums = allocate(counts->columns, sizeof *sums), total = 0;
    for (size_t i = 0; i < count; i++) {
        double weight = is_member[i] + PRIOR_ROWS / (double)count;
        for (size_t feature = 0; feature < counts->columns; feature++)
            sums[feature] += weight * matrix_row(counts, rows[i])[feature];
        predictor.rows += is_member[i] != 0;
    }
    for (size_t feature = 0; feature < counts->columns; feature++)
        total += sums[feature];
    for (uint32_t feature = 0; feature < counts->columns; feature++)
        if (sums[feature] > 0)
            predictor.terms[predictor.count++] =
                (Term){feature, .weight = log(sums[feature]) - log(total)};
    free(sums);
    return predictor;
}
