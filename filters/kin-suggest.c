#include "cli/shared_options.h"
#include "suggest/review.h"
#include "suggest/suggest.h"
#include "tables/graph_table.h"
#include "tables/labels_table.h"
#include "tables/matrix_table.h"

#include <stdlib.h>

static const char *suggestions_path, *contradictions_path;
static size_t number, min_size = 1;
static double decay = DEFAULT_DECAY;
static bool evaluate;

static const char suggestions_header[] = "item category probability";
static const char contradictions_header[] =
    "item category probability suggestion suggestion_probability";

static const Program program = {
    .name = "kin-suggest",
    .summary = "estimate the probability of each category for each item",
    .reads = "pairs, such as kin-cooccur's",
    .writes = "a matrix of items by categories",
    .details = "A labelled item's row is predicted without its own labels, so that wrong labels "
               "stand out. If no item has several labels, each row sums to 1.",
    .example = "kin-suggest -l genres.tsv pairs.tsv | kin-top --per item -n 2",
    .options =
        (const Option[]){
            LABEL_OPTIONS(true),
            {"suggestions", .value = "FILE", .text = &suggestions_path,
             .output.header = suggestions_header,
             .help = "also write each unlabelled item's likeliest category, surest first"},
            {"contradictions", .value = "FILE", .text = &contradictions_path,
             .output.header = contradictions_header,
             .help = "also write the labels that the pairs contradict, worst first"},
            {"number", 'n', "N", .count = &number, .least = 1,
             .help = "the most rows to write to each of those files"},
            {"evaluate", .flag = &evaluate,
             .help = "write each category's held-out precision instead of the matrix"},
            MIN_SIZE_OPTION(&min_size),
            DECAY_OPTION(&decay),
            COLUMNS_OPTION,
            ENCODING_OPTION,
            {0},
        },
};

static void write_category(Writer *out, const Matrix *probabilities, size_t item, size_t category)
{
    write_name(out, names_get(probabilities->column_names, category));
    write_number(out, matrix_row(probabilities, item)[category]);
}

static void save_findings(const char *path, const char *header, const Matrix *probabilities,
                          Findings findings)
{
    Writer *out = writer_open(path);
    write_header(out, header);
    for (size_t i = 0; i < findings.count && (!number || i < number); i++) {
        Finding finding = findings.of[i];
        write_name(out, names_get(probabilities->row_names, finding.item));
        if (finding.doubted != NO_NAME)
            write_category(out, probabilities, finding.item, finding.doubted);
        write_category(out, probabilities, finding.item, finding.suggested);
        end_row(out);
    }
    writer_close(out);
    free(findings.of);
}

static void print_evaluation(const Matrix *probabilities, const Labels *labels)
{
    Writer *out = writer_open(NULL);
    write_header(out, "category items suggested precision recall average_precision auc");
    for (size_t category = 0; category < probabilities->columns; category++) {
        Evaluation evaluation = evaluate_category(probabilities, labels, category);
        write_name(out, names_get(labels->categories, category));
        write_count(out, labels->sizes[category]);
        write_count(out, evaluation.suggested);
        write_number(out, evaluation.precision);
        write_number(out, evaluation.recall);
        write_number(out, evaluation.average_precision);
        write_number(out, evaluation.auc);
        end_row(out);
    }
    writer_close(out);
}

int main(int argc, char **argv)
{
    Strings files = input_files(parse_arguments(&program, argc, argv), 0);
    if (number && !suggestions_path && !contradictions_path)
        fail_usage("-n limits --suggestions and --contradictions; give one, or pipe the matrix "
                   "into kin-top --per item");
    Graph graph = read_graph(files.values, files.count, main_reading(), decay);
    Labels labels = read_labels(given.labels, label_reading(), graph.items, min_size);
    if (names_count(labels.categories) == 1)
        note("there is only one category, so every probability is 1; label some items otherwise");
    Matrix probabilities = suggest(&graph, &labels);

    if (suggestions_path)
        save_findings(suggestions_path, suggestions_header, &probabilities,
                      find_suggestions(&probabilities, &labels));
    if (contradictions_path)
        save_findings(contradictions_path, contradictions_header, &probabilities,
                      find_contradictions(&probabilities, &labels));
    if (evaluate)
        print_evaluation(&probabilities, &labels);
    else
        print_matrix(&probabilities);
    return 0;
}
