#include "cli/shared_options.h"
#include "geometry/maps.h"
#include "geometry/umap.h"
#include "tables/matrix_table.h"
#include "tables/neighbours_table.h"

static UmapSettings settings = {.neighbours = 15, .min_dist = 0.1, .seed = 1};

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
    .example = "kin-similar -n 15 pairs.tsv | kin-umap | kin-plot map -l genres.tsv -o map.svg",
    .options =
        (const Option[]){
            {"neighbours", .value = "N", .count = &settings.neighbours, .least = 2, .most = 1000,
             .help = "the rows in a neighbourhood, with the row itself; more show wider structure"},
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
        NeighbourLists lists = neighbours_of_table(table, settings.neighbours - 1, &items);
        map = umap_of_neighbours(&lists, settings);
    } else {
        Matrix matrix = matrix_of_table(table);
        require_no_na(&matrix, path);
        items = matrix.row_names;
        map = umap(&matrix, settings);
    }
    name_map(&map, items);
    print_matrix(&map);
    return 0;
}
