#include "base/memory.h"
#include "cli/shared_options.h"
#include "counting/bridges.h"
#include "tables/labels_table.h"
#include "tables/matrix_table.h"
#include "tsv/source.h"

static size_t number;
static bool counts;

static const Program program = {
    .name = "kin-bridges",
    .summary = "list the items that are most central to a category not their own",
    .operands = "[FILE]",
    .reads = "a matrix of centralities",
    .writes = "item label category centrality label_centrality, highest centrality first",
    .details = "A bridge is a labelled item whose highest centrality is to none of its labels. Of "
               "several labels, the one shown is that to which it is most central.\n\n"
               "With --counts, a row is a label and a column the category to which items are most "
               "central. A bridge counts once under each of its labels, and any other item once, "
               "on the diagonal.",
    .example = "kin-bridges -l genres.tsv -n 10 centrality.tsv",
    .options =
        (const Option[]){
            LABEL_OPTIONS(true),
            {"number", 'n', "N", .count = &number, .least = 1, .help = "list only the first N"},
            {"counts", .flag = &counts, .help = "write the cross table, as a matrix, instead"},
            ENCODING_OPTION,
            {0},
        },
};

static void print_bridges(const Matrix *matrix, const Bridge *bridges, size_t count)
{
    Writer *out = writer_open(NULL);
    write_header(out, "item label category centrality label_centrality");
    for (const Bridge *bridge = bridges; bridge < bridges + count; bridge++) {
        write_name(out, names_get(matrix->row_names, bridge->item));
        write_name(out, names_get(matrix->column_names, bridge->own));
        write_name(out, names_get(matrix->column_names, bridge->other));
        write_number(out, matrix_row(matrix, bridge->item)[bridge->other]);
        write_number(out, matrix_row(matrix, bridge->item)[bridge->own]);
        end_row(out);
    }
    writer_close(out);
}

int main(int argc, char **argv)
{
    const char *path = input_file(parse_arguments(&program, argc, argv), 0);
    if (counts && number)
        fail_usage("--counts counts every item; leave out -n");
    Matrix matrix = read_matrix(path, main_reading());
    Labels labels = read_labels(given.labels, label_reading(), matrix.row_names, 1);
    Bridges found = find_bridges(&matrix, &labels, counts);
    if (found.judged == 0)
        fail_at(source_name(path), 0,
                "no column is one of the labels, such as '%.*s'; give the labels that made it",
                SHOWN(names_get(labels.categories, 0)));
    note("%zu of %zu labelled item%s most central to another category", found.count, found.judged,
         found.judged == 1 ? " is" : "s are");

    found.counts.id_header = "label";
    if (counts)
        print_matrix(&found.counts);
    else
        print_bridges(&matrix, found.bridges, number ? MIN(number, found.count) : found.count);
    return 0;
}
