// Step 7 of the method (docs/method.md).
#pragma once

#include "algebra/statistics.h"

// The correlation of every two columns; NAN where one is constant.
Matrix correlate_columns(const Matrix *matrix, Correlation method);

// If every row holds shares of a whole, replaces them by their square roots.
void hellinger_transform(Matrix *matrix);
