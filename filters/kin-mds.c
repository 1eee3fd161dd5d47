#include "cli/shared_options.h"
#include "mds/maps.h"
#include "mds/mds.h"
#include "mds/packed_points.h"
#include "tables/matrix_table.h"

enum { STRESS_DECIMALS = 6 };

static size_t dims = 2;
static bool classical;
static const char *stats;
static const char stats_header[] = "statistic value";

static const Program program = {
    .name = "kin-mds",
    .summary = "map the rows of a matrix so that their distances are kept",
    .operands = "[FILE]",
    .reads = "a matrix without NA, such as kin-affinity's",
    .writes = "item x y",
    .details = "Multidimensional scaling: it starts from the principal axes and moves the points "
               "until stress, the relative error of all Euclidean distances, stops falling. The "
               "stress is shown on stderr. The order of the rows does not change the map.",
    .example = "kin-mds affinity.tsv | kin-plot map -l genres.tsv -o map.svg",
    .options =
        (const Option[]){
            {"dims", .value = "N", .count = &dims, .least = 1, .most = MAX_DIMS,
             .help = "the number of coordinates: x, y, z, dim4 and so on"},
            {"classical", .flag = &classical, .help = "only project on the principal axes"},
            {"stats", .value = "FILE", .text = &stats, .output.header = stats_header,
             .help = "write the stress to this file"},
            ENCODING_OPTION,
            {0},
        },
};

static void write_stats(const Scaling *scaling)
{
    Writer *out = writer_open(stats);
    write_header(out, stats_header);
    write_string(out, "stress");
    write_rounded(out, scaling->stress, STRESS_DECIMALS);
    end_row(out);
    writer_close(out);
}

int main(int argc, char **argv)
{
    const char *path = input_file(parse_arguments(&program, argc, argv), 0);
    Matrix matrix = read_matrix(path, main_reading());
    require_no_na(&matrix, path);

    Scaling scaling = scale_rows(&matrix, dims, classical);
    if (stats)
        write_stats(&scaling);
    note("stress %.*f%s", STRESS_DECIMALS, scaling.stress,
         scaling.is_estimate ? ", estimated on a sample of the pairs" : "");
    name_map(&scaling.map, matrix.row_names);
    print_matrix(&scaling.map);
    return 0;
}
