#include "algebra/correlation.h"
#include "cli/shared_options.h"
#include "tables/matrix_table.h"

static bool spearman;

static const Program program = {
    .name = "kin-correlate",
    .summary = "correlate every two columns of a matrix",
    .operands = "[FILE]",
    .reads = "a matrix, such as kin-affinity's",
    .writes = "a square matrix of Pearson's r, with a row and a column for each category",
    .details = "Two columns are compared over the rows in which both are defined. The correlations "
               "of a constant column are NA.",
    .example = "kin-correlate affinity.tsv | kin-plot heatmap -o genres.svg",
    .options =
        (const Option[]){
            {"spearman", .flag = &spearman, .help = "correlate ranks instead of values"},
            ENCODING_OPTION,
            {0},
        },
};

int main(int argc, char **argv)
{
    Matrix matrix =
        read_matrix(input_file(parse_arguments(&program, argc, argv), 0), main_reading());
    Matrix correlations = correlate_columns(&matrix, spearman ? SPEARMAN : PEARSON);
    print_matrix(&correlations);
    return 0;
}
