#include "cli/shared_options.h"
#include "query/means.h"
#include "tables/labels_table.h"
#include "tables/matrix_table.h"

static size_t min_size = 1;

static const Program program = {
    .name = "kin-mean",
    .summary = "average the rows of a matrix by category",
    .operands = "[FILE]",
    .reads = "a matrix",
    .writes = "a matrix with a row for each category, largest first",
    .details = "An item counts fully in each of its categories, and unlabelled items in none. NA "
               "is not counted; the mean of nothing but NA is NA.",
    .example = "kin-mean -l genres.tsv affinity.tsv | kin-mds",
    .options =
        (const Option[]){LABEL_OPTIONS(true), MIN_SIZE_OPTION(&min_size), ENCODING_OPTION, {0}},
};

int main(int argc, char **argv)
{
    Matrix matrix =
        read_matrix(input_file(parse_arguments(&program, argc, argv), 0), main_reading());
    Labels labels = read_groups(given.labels, label_reading(), matrix.row_names, min_size);
    Matrix means = category_means(&matrix, &labels);
    print_matrix(&means);
    return 0;
}
