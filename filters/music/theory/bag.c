#include "music/theory/bag.h"

#include "base/memory.h"

#include <math.h>
#include <stdlib.h>

bool has_features(const Piece *piece, Features features)
{
    bool takes_notes = features == PITCH_FEATURES || features == SONGWRITER_FEATURES;
    bool takes_chords = features != PITCH_FEATURES;
    for (size_t i = 0; i < piece->count; i++)
        if ((takes_notes && is_note(&piece->events[i])) ||
            (takes_chords && is_chord(&piece->events[i])))
            return true;
    return false;
}

static void rescale(double *counts, size_t size, Scale scale)
{
    double total = 0;
    for (size_t i = 0; i < size; i++)
        total += counts[i];
    if (scale == AS_COUNTS || total == 0)
        return;
    for (size_t i = 0; i < size; i++)
        counts[i] = scale == AS_PRESENCE ? counts[i] > 0
                    : scale == AS_SHARES ? counts[i] / total
                                         : sqrt(counts[i] / total);
}

Matrix bag_of_features(const Repertoire *repertoire, Counting counting, Scale scale)
{
    Names *names = names_new();
    size_t *piece_of_row = allocate(repertoire->count, sizeof *piece_of_row);
    for (size_t i = 0; i < repertoire->count; i++)
        if (has_features(&repertoire->pieces[i], counting.features))
            piece_of_row[names_add(names, names_get(repertoire->names, i))] = i;

    Columns columns = feature_columns(counting);
    Matrix bag = matrix_named(names, columns.names);
    bag.id_header = "piece";
#pragma omp parallel for schedule(dynamic, 256) if (bag.rows > 4096)
    for (size_t i = 0; i < bag.rows; i++) {
        double *row = matrix_row(&bag, i);
        count_features(&repertoire->pieces[piece_of_row[i]], counting, &columns, row);
        for (size_t family = 0; family < columns.families; family++)
            rescale(row + columns.start[family], columns.start[family + 1] - columns.start[family],
                    scale);
    }
    free(piece_of_row);
    return bag;
}
