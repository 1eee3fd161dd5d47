#include "models/training.h"

#include <math.h>

void blank_row(const Matrix *matrix, size_t row)
{
    for (size_t column = 0; column < matrix->columns; column++)
        matrix_row(matrix, row)[column] = NAN;
}

Matrix targets_from_labels(const Labels *labels)
{
    Matrix targets = labels_matrix(labels);
    for (size_t row = 0; row < targets.rows; row++)
        if (labels_count(labels, row) == 0)
            blank_row(&targets, row);
    return targets;
}

bool has_target(const Training *training, size_t row)
{
    for (size_t output = 0; output < training->targets.columns; output++)
        if (!isnan(matrix_row(&training->targets, row)[output]))
            return true;
    return false;
}

size_t count_trainable(const Training *training)
{
    size_t count = 0;
    for (size_t row = 0; row < training->targets.rows; row++)
        count += has_target(training, row);
    return count;
}

size_t drop_incomplete(Training *training)
{
    size_t dropped = 0;
    for (size_t row = 0; row < training->targets.rows; row++) {
        if (!is_complete(training->inputs, row) && has_target(training, row)) {
            blank_row(&training->targets, row);
            dropped++;
        }
    }
    return dropped;
}

bool is_yes_or_no(const Matrix *targets, size_t column)
{
    for (size_t row = 0; row < targets->rows; row++) {
        double value = matrix_row(targets, row)[column];
        if (value != 0 && value != 1 && !isnan(value))
            return false;
    }
    return true;
}
