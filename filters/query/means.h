// The centre of each category.
#pragma once

#include "data/labels.h"

// A row for each category: the mean of its items' rows. NAN takes no part, and is the mean of none.
Matrix category_means(const Matrix *matrix, const Labels *labels);
