#include "algebra/statistics.h"
#include "base/memory.h"
#include "cli/shared_options.h"
#include "learned/suggest/evaluation.h"
#include "learned/suggest/review.h"
#include "tables/lists_table.h"
#include "tables/matrix_table.h"
#include "tsv/source.h"

#define COLUMNS "item label category centrality label_centrality"

enum { PAPER, LEARNED };

static int method;
static size_t number;
static bool counts;
static const char *counts_path, *lists_path, *evaluation_path;

// A cross table's first row is named as its first column is.
static bool is_cross_table(Text head)
{
    Text header, id, column, row;
    return text_split(&head, '\n', &header) && text_split(&header, '\t', &id) &&
           text_equal(id, text_of("label")) && text_split(&header, '\t', &column) &&
           text_split(&head, '\t', &row) && text_equal(row, column);
}

static const Program program = {
    .name = "kin-bridges",
    .summary = "list the items that reach into a category not their own",
    .operands = "[FILE]",
    .reads = "a matrix of centralities or, with --method learned, kin-suggest's matrix",
    .writes = COLUMNS ", strongest first",
    .details = "By the paper's method, a bridge is a labelled item whose highest centrality is to "
               "none of its labels. Of several labels, the one shown is that to which it is most "
               "central.\n\n"
               "By the learned method, it is an item that enough lists put well inside one of its "
               "own categories and one that it lacks. The columns probability and "
               "label_probability are added.\n\n"
               "With --counts, a row is a label and a column the category reached. A bridge counts "
               "once, or by the paper's method once under each of its labels. Any other item "
               "counts on the diagonal, unless a label of its is contradicted.",
    .example = "kin-bridges -l genres.tsv -n 10 centrality.tsv",
    .options =
        (const Option[]){
            LABEL_OPTIONS(true),
            {"method", .value = "paper|learned", .choice = &method,
             .help = "whether the matrix holds centralities or held-out probabilities"},
            {"lists", .value = "FILE", .text = &lists_path,
             .help = "a table with the columns item and lists, for the learned method; without it, "
                     "each item is taken to be in 5"},
            {"evaluation", .value = "FILE", .text = &evaluation_path,
             .help = "kin-suggest's, for the learned method: which categories are predicted"},
            {"number", 'n', "N", .count = &number, .least = 1, .help = "list only the first N"},
            {"counts", .flag = &counts, .help = "write the cross table, as a matrix, instead"},
            {"save-counts", .value = "FILE", .text = &counts_path, .output.is_own = is_cross_table,
             .help = "also write the cross table there"},
            ENCODING_OPTION,
            {0},
        },
};

// Leaves centralities in the matrix.
static void print_bridges(Matrix *matrix, const Finding *bridges, size_t count)
{
    double(*values)[2] = allocate(count, sizeof *values);
    for (size_t i = 0; i < count; i++) {
        values[i][0] = matrix_row(matrix, bridges[i].item)[bridges[i].other];
        values[i][1] = matrix_row(matrix, bridges[i].item)[bridges[i].own];
    }
    if (method == LEARNED && count > 0)
        centrality(matrix);
    Writer *out = writer_open(NULL);
    write_header(out, method == LEARNED ? COLUMNS " probability label_probability" : COLUMNS);
    for (size_t i = 0; i < count; i++) {
        Finding bridge = bridges[i];
        write_name(out, names_get(matrix->row_names, bridge.item));
        write_name(out, names_get(matrix->column_names, bridge.own));
        write_name(out, names_get(matrix->column_names, bridge.other));
        if (method == LEARNED) {
            const double *row = matrix_row(matrix, bridge.item);
            write_rounded(out, row[bridge.other], centrality_decimals(matrix->rows));
            write_rounded(out, row[bridge.own], centrality_decimals(matrix->rows));
        }
        write_number(out, values[i][0]);
        write_number(out, values[i][1]);
        end_row(out);
    }
    writer_close(out);
}

static void require_probabilities(const Matrix *matrix, const char *path)
{
    for (size_t cell = 0; cell < matrix->rows * matrix->columns; cell++)
        if (matrix->values[cell] < 0 || matrix->values[cell] > 1)
            fail_at(source_name(path), 0,
                    "%g is not a probability; give kin-suggest's matrix, or use --method paper",
                    matrix->values[cell]);
}

static Review learned_review(const Matrix *matrix, const Labels *labels, const double *lists)
{
    const bool *is_predicted = evaluation_path
                                   ? read_predicted(evaluation_path, matrix->column_names)
                                   : evaluate_categories(matrix, labels, lists).is_predicted;
    return review_of(matrix, labels, lists, is_predicted);
}

int main(int argc, char **argv)
{
    const char *path = input_file(parse_arguments(&program, argc, argv), 0);
    if (counts && number)
        fail_usage("--counts counts every item; leave out -n");
    if (evaluation_path && method != LEARNED)
        fail_usage("--evaluation goes with --method learned");
    Matrix matrix = read_matrix(path, main_reading());
    if (method == LEARNED)
        require_probabilities(&matrix, path);
    Labels labels = read_column_labels(given.labels, label_reading(), &matrix);
    double *lists = read_item_lists(lists_path, matrix.row_names);
    Review review = method == LEARNED ? learned_review(&matrix, &labels, lists)
                                      : (Review){&matrix, &labels, .lists = lists};
    Findings found = find(&review, method == LEARNED ? bridge_by_probability : bridge_by_rank);
    note("%zu item%s %s another category", found.count, found.count == 1 ? " is" : "s are",
         method == LEARNED ? "also in" : "most central to");

    Matrix table = counts || counts_path ? count_bridges(&review, found) : (Matrix){0};
    table.id_header = "label";
    if (counts_path) {
        Writer *out = writer_open(counts_path);
        write_matrix(out, &table, ALL_DECIMALS);
        writer_close(out);
    }
    if (counts)
        print_matrix(&table);
    else
        print_bridges(&matrix, found.of, number ? MIN(number, found.count) : found.count);
    return 0;
}
