#include "models/scorecard.h"

#include "algebra/ranking.h"
#include "algebra/statistics.h"
#include "base/memory.h"
#include "models/training.h"
#include "names/matcher.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

// In the order of MEASURE_NAMES.
enum { AUC, PRECISION, ACCURACY, BALANCED, LOG_LOSS, RECALL, LOW, HIGH, P_VALUE, ITEMS };

static const double NORMAL_975 = 1.959963984540054;

Comparison compare(const Matrix *predictions, const Labels *labels)
{
    Comparison comparison = {.predictions = predictions, .labels = labels};
    comparison.category = match_names(predictions->column_names, labels->categories);
    for (size_t column = 0; column < predictions->columns; column++)
        comparison.matches += comparison.category[column] != NO_NAME;
    return comparison;
}

void keep_common_rows(Matrix *matrices, size_t count)
{
    for (Matrix *own = matrices; own < matrices + count; own++) {
        for (const Matrix *other = matrices; other < matrices + count; other++) {
            uint32_t *found = match_names(own->row_names, other->row_names);
            for (size_t row = 0; row < own->rows; row++)
                if (found[row] == NO_NAME || !is_complete((Inputs){.matrix = other}, found[row]))
                    blank_row(own, row);
            free(found);
        }
    }
}

// A new array of a column's scores, with NAN for the items without a label.
static double *scores_of(const Comparison *comparison, size_t column)
{
    const Matrix *predictions = comparison->predictions;
    double *scores = allocate(predictions->rows, sizeof *scores);
    for (size_t row = 0; row < predictions->rows; row++)
        scores[row] =
            labels_count(comparison->labels, row) ? matrix_row(predictions, row)[column] : NAN;
    return scores;
}

Roc column_roc(const Comparison *comparison, size_t column)
{
    size_t rows = comparison->predictions->rows;
    double *scores = scores_of(comparison, column);
    bool *truth = allocate(rows, sizeof *truth);
    for (size_t row = 0; row < rows && comparison->category[column] != NO_NAME; row++)
        truth[row] = labels_has(comparison->labels, row, comparison->category[column]);
    Roc roc = roc_curve(scores, truth, rows);
    free(scores);
    free(truth);
    return roc;
}

static double ratio(double part, double whole)
{
    return whole > 0 ? part / whole : NAN;
}

// The measures that take scores for probabilities, and above a half for yes.
static void measure_probabilities(const Roc *roc, double *measures)
{
    measures[ACCURACY] = measures[BALANCED] = measures[LOG_LOSS] = NAN;
    if (roc->count == 0 || roc->points[0].threshold > 1 ||
        roc->points[roc->count - 1].threshold < 0)
        return;
    RocPoint yes = {0}, from = {0};
    double loss = 0;
    for (const RocPoint *to = roc->points; to < roc->points + roc->count; from = *to++) {
        if (to->threshold > 0.5)
            yes = *to;
        double probability = MIN(MAX(to->threshold, DBL_EPSILON), 1 - DBL_EPSILON);
        if (to->positives > from.positives)
            loss -= (double)(to->positives - from.positives) * log(probability);
        if (to->negatives > from.negatives)
            loss -= (double)(to->negatives - from.negatives) * log(1 - probability);
    }
    double positives = (double)roc->positives, negatives = (double)roc->negatives;
    double found = (double)yes.positives, rejected = negatives - (double)yes.negatives;
    measures[ACCURACY] = (found + rejected) / (positives + negatives);
    measures[BALANCED] = (ratio(found, positives) + ratio(rejected, negatives)) / 2;
    measures[LOG_LOSS] = loss / (positives + negatives);
}

static void measure_column(const Comparison *comparison, size_t column, double *measures)
{
    Roc roc = column_roc(comparison, column);
    double area = roc_auc(&roc), margin = NORMAL_975 * roc_auc_error(&roc);
    measures[AUC] = area;
    measures[PRECISION] = roc_average_precision(&roc);
    measures[LOW] = area - margin < 0 ? 0 : area - margin;
    measures[HIGH] = area + margin > 1 ? 1 : area + margin;
    measures[P_VALUE] = roc_p_value(&roc);
    measures[ITEMS] = (double)roc.positives;
    measure_probabilities(&roc, measures);
    free(roc.points);
}

// The measures that take each item's highest column for the answer.
static void measure_choices(const Comparison *comparison, const Matrix *card, double *all)
{
    const Matrix *predictions = comparison->predictions;
    const Labels *labels = comparison->labels;
    size_t categories = names_count(labels->categories);
    double *sizes = allocate(categories, sizeof *sizes), *hits = allocate(categories, sizeof *hits);
    double items = 0, right = 0, recalls = 0, present = 0;
    for (size_t row = 0; row < predictions->rows; row++) {
        Ranked best;
        if (labels_count(labels, row) == 0 ||
            !highest_values(matrix_row(predictions, row), 1, NULL, predictions->columns, 1, &best))
            continue;
        items++;
        for (size_t k = 0; k < labels_count(labels, row); k++) {
            uint32_t category = labels_of(labels, row)[k];
            sizes[category]++;
            hits[category] += category == comparison->category[best.index];
            right += category == comparison->category[best.index];
        }
    }
    for (size_t category = 0; category < categories; category++) {
        present += sizes[category] > 0;
        recalls += sizes[category] > 0 ? hits[category] / sizes[category] : 0;
    }

    bool is_choice = predictions->columns > 1;
    for (size_t column = 0; column < predictions->columns; column++) {
        uint32_t category = comparison->category[column];
        matrix_row(card, column)[RECALL] =
            is_choice && category != NO_NAME ? ratio(hits[category], sizes[category]) : NAN;
    }
    all[ITEMS] = items;
    all[RECALL] = is_choice ? ratio(recalls, present) : NAN;
    if (is_choice) {
        all[ACCURACY] = ratio(right, items);
        all[BALANCED] = all[RECALL];
    }
    free(sizes);
    free(hits);
}

// Over the columns that are categories and have the measure.
static double mean_measure(const Comparison *comparison, const Matrix *card, size_t measure)
{
    double sum = 0, count = 0;
    for (size_t column = 0; column < comparison->predictions->columns; column++) {
        double value = matrix_row(card, column)[measure];
        if (comparison->category[column] != NO_NAME && !isnan(value)) {
            sum += value;
            count++;
        }
    }
    return ratio(sum, count);
}

Matrix blank_card(const Names *columns, const char *measure_names)
{
    Names *rows = names_new(), *measures = names_new();
    for (size_t column = 0; column < names_count(columns); column++)
        names_add(rows, names_get(columns, column));
    // A category may have taken the name.
    Buffer name = {0};
    buffer_add(&name, text_of("(all)"));
    while (names_add(rows, buffer_text(&name)) < names_count(columns))
        buffer_add(&name, text_of("'"));
    free(name.bytes);

    for (Text rest = text_of(measure_names), measure; text_split(&rest, '|', &measure);)
        names_add(measures, measure);
    Matrix card = matrix_named(rows, measures);
    card.id_header = "category";
    return card;
}

Matrix scorecard(const Comparison *comparison)
{
    size_t columns = comparison->predictions->columns;
    Matrix card = blank_card(comparison->predictions->column_names, MEASURE_NAMES);
#pragma omp parallel for schedule(dynamic)
    for (size_t column = 0; column < columns; column++)
        measure_column(comparison, column, matrix_row(&card, column));

    double *all = matrix_row(&card, columns);
    for (size_t measure = AUC; measure <= LOG_LOSS; measure++)
        all[measure] = mean_measure(comparison, &card, measure);
    all[LOW] = all[HIGH] = all[P_VALUE] = NAN;
    measure_choices(comparison, &card, all);
    return card;
}

Matrix cross_auc(const Comparison *comparison)
{
    const Labels *labels = comparison->labels;
    Matrix areas = matrix_named(comparison->predictions->column_names, labels->categories);
    areas.id_header = "feature";
    size_t rows = comparison->predictions->rows;
    // The AUC follows from the sum of a category's ranks, so one sort serves all categories.
#pragma omp parallel for schedule(dynamic)
    for (size_t column = 0; column < areas.rows; column++) {
        double *ranks = scores_of(comparison, column);
        double scored = (double)rank_values(ranks, rows, 1, TIES_AVERAGE);
        double *sums = matrix_row(&areas, column), *sizes = allocate(areas.columns, sizeof *sizes);
        for (size_t row = 0; row < rows; row++) {
            for (size_t k = 0; k < labels_count(labels, row) && !isnan(ranks[row]); k++) {
                sums[labels_of(labels, row)[k]] += ranks[row];
                sizes[labels_of(labels, row)[k]]++;
            }
        }
        for (size_t category = 0; category < areas.columns; category++) {
            double size = sizes[category];
            sums[category] = ratio(sums[category] - size * (size + 1) / 2, size * (scored - size));
        }
        free(sizes);
        free(ranks);
    }
    return areas;
}
