#include "cli/shared_options.h"
#include "learned/similar/neighbours_table.h"
#include "learned/umap/umap.h"
#include "mds/maps.h"
#include "tables/matrix_table.h"

// Of a table's neighbours for an item, this many are considered for each that is used.
enum { MATRIX_NEIGHBOURS = 15, TABLE_NEIGHBOURS = 7, CANDIDATES = 8 };

static UmapSettings settings = {.min_dist = 0.1, .seed = 1};

static const Program program = {
    .name = "kin-umap",
    .summary = "map items so that neighbours stay together",
    .operands = "[FILE]",
    .reads = "neighbours, such as kin-similar's, or a matrix without NA, such as kin-bag's",
    .writes = "item x y",
    .details = "UMAP on the given neighbours, or on the rows' exact Euclidean ones. It shows "
               "clusters better than kin-mds does, but "
               "their sizes and the distances between them mean little. Equal rows share a point, "
               "and the same rows and seed give the same map in any order.",
    .example = "kin-similar -n 30 pairs.tsv | kin-umap | kin-plot map -l genres.tsv -o map.svg",
    .options =
        (const Option[]){
            {"neighbours", .value = "N", .count = &settings.neighbours, .least = 2, .most = 1000,
             .help = "the items in a neighbourhood, with the item itself; more show wider "
                     "structure (default: 15 for a matrix, 7 for neighbours)"},
            {"min-dist", .value = "X", .number = &settings.min_dist, .most = 1,
             .help = "how far apart close neighbours are drawn"},
            SEED_OPTION(&settings.seed),
            ENCODING_OPTION,
            {0},
        },
};

int main(int argc, char **argv)
{
    const char *path = input_file(parse_arguments(&program, argc, argv), 0);
    Table *table = open_matrix(path, main_reading());
    const Names *items = NULL;
    Matrix map;
    if (holds_neighbours(table)) {
        settings.neighbours = settings.neighbours ? settings.neighbours : TABLE_NEIGHBOURS;
        NeighbourLists lists = neighbours_of_table(table, CANDIDATES * settings.neighbours, &items);
        map = umap_of_neighbours(&lists, settings);
    } else {
        settings.neighbours = settings.neighbours ? settings.neighbours : MATRIX_NEIGHBOURS;
        Matrix matrix = matrix_of_table(table);
        require_no_na(&matrix, path);
        items = matrix.row_names;
        map = umap(&matrix, settings);
    }
    name_map(&map, items);
    print_matrix(&map);
    return 0;
}
