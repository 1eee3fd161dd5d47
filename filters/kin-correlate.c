#include "algebra/correlation.h"
#include "cli/shared_options.h"
#include "tables/matrix_table.h"

enum { PAPER, LEARNED };

static int method;
static bool spearman;

static const Program program = {
    .name = "kin-correlate",
    .summary = "correlate every two columns of a matrix",
    .operands = "[FILE]",
    .reads = "a matrix, such as kin-affinity's",
    .writes = "a square matrix of Pearson's r, with a row and a column for each category",
    .details =
        "Two columns are compared over the rows in which both are defined. The correlations "
        "of a constant column are NA.\n\n"
        "Probabilities that sum to 1 in each row are mostly near 0 or 1, and would correlate "
        "by the categories' sizes alone. --method learned takes their square roots first.",
    .example = "kin-correlate affinity.tsv | kin-plot heatmap -o genres.svg",
    .options =
        (const Option[]){
            {"method", .value = "paper|learned", .choice = &method,
             .help = "whether the matrix is kin-affinity's or kin-suggest's"},
            {"spearman", .flag = &spearman, .help = "correlate ranks instead of values"},
            ENCODING_OPTION,
            {0},
        },
};

int main(int argc, char **argv)
{
    Matrix matrix =
        read_matrix(input_file(parse_arguments(&program, argc, argv), 0), main_reading());
    if (method == LEARNED)
        hellinger_transform(&matrix);
    Matrix correlations = correlate_columns(&matrix, spearman ? SPEARMAN : PEARSON);
    print_matrix(&correlations);
    return 0;
}
