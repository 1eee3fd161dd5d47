#include "cli/shared_options.h"
#include "counting/affinity.h"
#include "tables/graph_table.h"
#include "tables/labels_table.h"
#include "tables/matrix_table.h"

static double decay = DEFAULT_DECAY;
static size_t min_size = 1;

static const Program program = {
    .name = "kin-affinity",
    .summary = "find every item's affinity to every category",
    .reads = "pairs, such as kin-cooccur's, and the labels of some or all of their items",
    .writes = "a matrix with a row for each item and a column for each category, largest first",
    .details = "An affinity above 0.5 means that the item keeps closer company with the category "
               "than with items at large. Affinities lie very near 0.5, so compare them within a "
               "column, as kin-centrality does. Unlabelled items get them too.",
    .example = "kin-cooccur playlists.tsv | kin-affinity -l genres.tsv > affinity.tsv",
    .options =
        (const Option[]){
            LABEL_OPTIONS(true),
            MIN_SIZE_OPTION(&min_size),
            DECAY_OPTION(&decay),
            COLUMNS_OPTION,
            ENCODING_OPTION,
            {0},
        },
};

int main(int argc, char **argv)
{
    Strings files = input_files(parse_arguments(&program, argc, argv), 0);
    Graph graph = read_graph(files.values, files.count, main_reading(), decay);
    Labels labels = read_labels(given.labels, label_reading(), graph.items, min_size);
    Matrix affinities = affinity(&graph, &labels);
    graph_free(&graph);
    print_matrix(&affinities);
    return 0;
}
