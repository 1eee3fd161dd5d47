#include "algebra/statistics.h"
#include "cli/shared_options.h"
#include "tables/matrix_table.h"

static const Program program = {
    .name = "kin-centrality",
    .summary = "turn each column of a matrix into percentiles",
    .operands = "[FILE]",
    .reads = "a matrix, such as kin-affinity's",
    .writes = "the same rows and columns, from 0 to 100",
    .details = "An item's centrality to a category is the percentage of items whose affinity to it "
               "is lower or equal, rounded to the fewest decimals that keep ranks apart. NA stays "
               "NA and is not counted.",
    .example = "kin-centrality affinity.tsv | kin-top -n 5",
    .options = (const Option[]){ENCODING_OPTION, {0}},
};

int main(int argc, char **argv)
{
    Matrix matrix =
        read_matrix(input_file(parse_arguments(&program, argc, argv), 0), main_reading());
    centrality(&matrix);

    Writer *out = writer_open(NULL);
    write_matrix(out, &matrix, centrality_decimals(matrix.rows));
    writer_close(out);
    return 0;
}
