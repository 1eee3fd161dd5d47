#include "learned/suggest/suggest.h"

#include "base/memory.h"
#include "base/messages.h"
#include "learned/suggest/stacking.h"

#include <math.h>
#include <stdlib.h>

static float *popularity_of(const Adjacency *adjacency)
{
    float *popularity = allocate(adjacency->size, sizeof *popularity);
    double mean = 0, variance = 0, count = (double)adjacency->size;
    for (size_t x = 0; x < adjacency->size; x++) {
        popularity[x] = logf(adjacency->total[x]);
        mean += popularity[x] / count;
    }
    for (size_t x = 0; x < adjacency->size; x++)
        variance += (popularity[x] - mean) * (popularity[x] - mean) / count;
    // Differences of a few percent are not blown up.
    double deviation = MAX(sqrt(variance), 0.5);
    for (size_t x = 0; x < adjacency->size; x++)
        popularity[x] = (float)((popularity[x] - mean) / deviation);
    return popularity;
}

Matrix suggest(Adjacency *adjacency, const Labels *labels)
{
    Training training = {labels,
                         adjacency->size,
                         names_count(labels->categories),
                         adjacency_shuffled_items(adjacency, labels),
                         allocate(adjacency->size, sizeof(uint32_t)),
                         .popularity = popularity_of(adjacency)};
    for (size_t i = 0; i < training.items; i++)
        if (labels_count(labels, training.shuffled[i]))
            training.labelled[training.labelled_count++] = training.shuffled[i];

    Predictions predictions = predict(&training, adjacency);
    Matrix probabilities = stack(&training, &predictions);
    progress_clear();

    for (Predictor predictor = 0; predictor < PREDICTORS; predictor++)
        free(predictions.of[predictor].values);
    free(training.shuffled);
    free(training.labelled);
    free(training.popularity);
    return probabilities;
}
