#include "base/files.h"
#include "base/memory.h"
#include "cli/shared_options.h"
#include "models/scorecard.h"
#include "tables/labels_table.h"
#include "tables/matrix_table.h"
#include "tsv/source.h"

#include <math.h>
#include <stdlib.h>

enum { ALL_MEASURES = -1 };

static int measure = ALL_MEASURES;
static bool wants_roc, wants_cross;
static size_t min_size = 1;

static const Program program = {
    .name = "kin-score",
    .summary = "hold predictions against labels",
    .reads = "a matrix with a column for each category, such as kin-fit --folds writes",
    .writes = "a matrix: AUC, average precision, accuracy, log loss and more for each category",
    .details = "A category's row scores it against all other labelled items, with a probability "
               "above 0.5 for yes. The last row, (all), holds the means, but its accuracies are "
               "those of naming each item's highest column. Items without a label are not scored.",
    .example = "kin-score -l genres.tsv predictions.tsv",
    .options =
        (const Option[]){
            LABEL_OPTIONS(true),
            MIN_SIZE_OPTION(&min_size),
            {"measure", .value = MEASURE_NAMES, .choice = &measure,
             .help = "write this one alone, with a column for each FILE"},
            {"roc", .flag = &wants_roc, .help = "write ROC curves: category threshold fpr tpr"},
            {"cross", .flag = &wants_cross,
             .help = "write the AUC of every column, of any matrix, for every category"},
            ENCODING_OPTION,
            {0}},
};

static Comparison with_labels(const Matrix *predictions, const char *path)
{
    Labels *labels = allocate(1, sizeof *labels);
    *labels = read_labels(given.labels, label_reading(), predictions->row_names, min_size);
    Comparison comparison = compare(predictions, labels);
    size_t categories = names_count(labels->categories), unknown = 0;
    if (!wants_cross && comparison.matches == 0)
        fail_at(
            source_name(path), 0,
            "no column is named after a category, such as '%.*s'; to score features, use --cross",
            SHOWN(names_get(labels->categories, 0)));
    if (!wants_cross && comparison.matches < categories)
        note_at(source_name(path), 0,
                "has columns for %zu of %zu categories; the rest count as missed",
                comparison.matches, categories);

    for (size_t row = 0; row < predictions->rows; row++)
        for (size_t column = 0; labels_count(labels, row) && column < predictions->columns;
             column++)
            unknown += isnan(matrix_row(predictions, row)[column]) != 0;
    if (unknown)
        note_at(source_name(path), 0, "%zu NA cell%s not scored", unknown, plural(unknown));
    return comparison;
}

static void print_curves(const Comparison *comparison)
{
    Writer *out = writer_open(NULL);
    write_header(out, "category threshold fpr tpr");
    for (size_t column = 0; column < comparison->predictions->columns; column++) {
        Text category = names_get(comparison->predictions->column_names, column);
        Roc roc = column_roc(comparison, column);
        bool has_curve = roc.positives && roc.negatives;
        if (!has_curve)
            note("no curve for '%.*s', which all scored items have, or none", SHOWN(category));
        for (size_t i = 0; has_curve && i <= roc.count; i++) {
            RocPoint point = i ? roc.points[i - 1] : (RocPoint){.threshold = NAN};
            write_name(out, category);
            write_number(out, point.threshold);
            write_number(out, (double)point.negatives / (double)roc.negatives);
            write_number(out, (double)point.positives / (double)roc.positives);
            end_row(out);
        }
        free(roc.points);
    }
    writer_close(out);
}

// Each file's name without folder and ending; a lone file's column is named after the measure.
static const Names *column_titles(Strings files, const Matrix *card)
{
    Names *titles = names_new();
    for (size_t file = 0; file < files.count; file++) {
        Text title = files.count > 1 ? file_title(files.values[file])
                                     : names_get(card->column_names, (size_t)measure);
        if (names_add(titles, title) != file)
            fail_usage("two files would both be the column '%.*s'; rename one", SHOWN(title));
    }
    return titles;
}

static Matrix side_by_side(Strings files)
{
    Matrix *all = allocate(files.count, sizeof *all), table = {0};
    for (size_t file = 0; file < files.count; file++)
        all[file] = read_matrix(files.values[file], main_reading());
    if (files.count > 1)
        keep_common_rows(all, files.count);

    for (size_t file = 0; file < files.count; file++) {
        Comparison comparison = with_labels(&all[file], files.values[file]);
        Matrix card = scorecard(&comparison);
        if (file == 0) {
            table = matrix_named(card.row_names, column_titles(files, &card));
            table.id_header = card.id_header;
        }
        for (size_t row = 0; row < table.rows; row++) {
            uint32_t found = names_find(card.row_names, names_get(table.row_names, row));
            if (found == NO_NAME || card.rows != table.rows)
                fail_at(source_name(files.values[file]), 0,
                        "its columns are not those of %s; score it by itself", files.values[0]);
            matrix_row(&table, row)[file] = matrix_row(&card, found)[measure];
        }
    }
    return table;
}

int main(int argc, char **argv)
{
    Strings files = input_files(parse_arguments(&program, argc, argv), 0);
    if ((measure != ALL_MEASURES) + wants_roc + wants_cross > 1)
        fail_usage("--measure, --roc and --cross write different tables; give one");
    if (measure != ALL_MEASURES) {
        Matrix table = side_by_side(files);
        print_matrix(&table);
        return 0;
    }
    if (files.count > 1)
        fail_usage("several files are compared on one measure; add --measure auc");

    Matrix predictions = read_matrix(files.values[0], main_reading());
    Comparison comparison = with_labels(&predictions, files.values[0]);
    if (wants_roc) {
        print_curves(&comparison);
    } else {
        Matrix table = wants_cross ? cross_auc(&comparison) : scorecard(&comparison);
        print_matrix(&table);
    }
    return 0;
}
