#include "learned/suggest/embedding.h"

#include "algebra/dense.h"
#include "base/random.h"
#include "base/threads.h"

#include <math.h>
#include <stdlib.h>

// A squared singular value below this share of the largest is rounding error.
static const double NOISE = 1e-6;
// On the diagonal of the landmarks' kernel, since two of them may coincide.
static const double JITTER = 1e-3;
// Points at a right angle are a twentieth as alike as points that coincide.
static const float SHARPNESS = 3;

static Embedding decompose(const Floats *tall)
{
    Embedding embedding;
    size_t width = tall->columns;
    Matrix gram = floats_gram(tall, NULL), rotation;
    double *squares = symmetric_eigen(&gram, width, &rotation);
    for (size_t k = 0; k < width; k++) {
        double singular = squares[k] > NOISE * squares[0] ? sqrt(squares[k]) : 0;
        embedding.singular[k] = singular;
        for (size_t row = 0; row < width; row++)
            matrix_row(&rotation, row)[k] *= singular > 0 ? 1 / singular : 0;
    }
    embedding.vectors = floats_times(tall, &rotation);
    matrix_free(&gram);
    matrix_free(&rotation);
    free(squares);
    return embedding;
}

// Subspace iteration from a random start (Halko, Martinsson and Tropp 2011).
Embedding embed(const Adjacency *adjacency, const uint32_t *order, size_t width, size_t passes)
{
    Embedding embedding = {.vectors = floats_new(adjacency->size, width)};
    Random random = random_stream(0, 0);
    for (size_t i = 0; i < adjacency->size; i++)
        for (size_t k = 0; k < width; k++)
            floats_row(&embedding.vectors, order[i])[k] = (float)(random_uniform(&random) - 0.5);
    for (size_t pass = 0; pass < passes; pass++) {
        Floats product = adjacency_times(adjacency, &embedding.vectors);
        free(embedding.vectors.values);
        embedding = decompose(&product);
        free(product.values);
    }
    return embedding;
}

Floats embedded_points(const Embedding *embedding, size_t dimensions, double power, size_t spare)
{
    float factors[WIDEST_EMBEDDING];
    for (size_t k = 0; k < dimensions; k++)
        factors[k] = (float)pow(embedding->singular[k], power);
    Floats points = floats_new(embedding->vectors.rows, dimensions + spare);
    for (size_t x = 0; x < points.rows; x++)
        for (size_t k = 0; k < dimensions; k++)
            floats_row(&points, x)[k] = floats_row(&embedding->vectors, x)[k] * factors[k];
    floats_normalise(&points);
    return points;
}

Floats projected_rows(const Adjacency *adjacency, const Embedding *embedding)
{
    Floats points = floats_new(adjacency->size, embedding->vectors.columns);
#pragma omp parallel for schedule(dynamic, 256) if (points.rows > 10000)
    for (size_t x = 0; x < points.rows; x++) {
        float length = adjacency_row_length(adjacency, x), scale = length > 0 ? 1 / length : 0;
        for (size_t k = 0; k < points.columns; k++)
            floats_row(&points, x)[k] =
                floats_row(&embedding->vectors, x)[k] * (float)embedding->singular[k] * scale;
    }
    return points;
}

// About exp(SHARPNESS (cosine - 1)): (1 + x / 64)^64 is as good a kernel as exp(x), and vectorises.
VECTORISED static void cosines_to_kernel(float *row, size_t count)
{
    for (size_t k = 0; k < count; k++) {
        float value = 1 + SHARPNESS / 64 * (row[k] - 1);
#pragma GCC unroll 6
        for (int squarings = 0; squarings < 6; squarings++)
            value *= value;
        row[k] = value;
    }
}

Floats kernel_features(const Floats *points, const uint32_t *landmarks, size_t count)
{
    Matrix columns = matrix_new(points->columns, count + 1);
    for (size_t i = 0; i < count; i++)
        for (size_t k = 0; k < points->columns; k++)
            matrix_row(&columns, k)[i] = floats_row(points, landmarks[i])[k];
    Floats features = floats_times(points, &columns);
    for (size_t x = 0; x < features.rows; x++)
        cosines_to_kernel(floats_row(&features, x), count);

    Matrix kernel = matrix_new(count + 1, count + 1);
    for (size_t i = 0; i < count; i++)
        for (size_t k = 0; k < count; k++)
            matrix_row(&kernel, i)[k] = floats_row(&features, landmarks[i])[k];
    for (size_t i = 0; i <= count; i++)
        matrix_row(&kernel, i)[i] += JITTER;
    floats_whiten(&features, &kernel);
    matrix_free(&columns);
    matrix_free(&kernel);
    return features;
}
