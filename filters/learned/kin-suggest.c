#include "base/memory.h"
#include "cli/shared_options.h"
#include "learned/suggest/reasons.h"
#include "learned/suggest/review.h"
#include "learned/suggest/suggest.h"
#include "tables/graph_table.h"
#include "tables/labels_table.h"
#include "tables/matrix_table.h"

#include <math.h>
#include <stdlib.h>

static const char *suggestions_path, *contradictions_path, *evaluation_path, *reasons_path;
static size_t number, min_size = 1;
static double decay = DEFAULT_DECAY;
static bool evaluate;

static const char suggestions_header[] = "item category probability";
static const char reasons_header[] = "explained category item share lists";
static const char evaluation_header[] =
    "category items suggested precision recall average_precision auc chance predicted";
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
            {"reasons", .value = "FILE", .text = &reasons_path, .output.header = reasons_header,
             .help = "also write the labelled neighbours that speak for each item's top category"},
            {"evaluation", .value = "FILE", .text = &evaluation_path,
             .output.header = evaluation_header,
             .help = "also write how well each category's held-out labels are predicted"},
            {"evaluate", .flag = &evaluate, .help = "write that evaluation instead of the matrix"},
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

enum { ITEMS_PER_TASK = 256 };

typedef struct {
    const Adjacency *adjacency;
    const Labels *labels;
    const Matrix *probabilities;
} Model;

static void write_reasons(void *context, size_t task, Writer *out)
{
    const Model *model = context;
    const Labels *labels = model->labels;
    size_t end = MIN((task + 1) * ITEMS_PER_TASK, model->adjacency->size);
    for (size_t item = task * ITEMS_PER_TASK; item < end; item++) {
        size_t category = likeliest_category(model->probabilities, item);
        Reasons reasons = find_reasons(model->adjacency, labels, item, category);
        for (const Pull *pull = reasons.of; pull < reasons.of + reasons.count; pull++) {
            write_name(out, names_get(labels->items, item));
            write_name(out, names_get(labels->categories, category));
            write_name(out, names_get(labels->items, pull->item));
            write_rounded(out, pull->share, 5);
            // Rounded up, but for the error of single precision.
            write_number(out, ceil(pull->association * (1 - 1e-7)));
            end_row(out);
        }
    }
}

static void save_reasons(Model model)
{
    Writer *out = writer_open(reasons_path);
    write_header(out, reasons_header);
    write_in_parallel(out, model.adjacency->size / ITEMS_PER_TASK + 1, write_reasons, &model);
    writer_close(out);
}

static void save_evaluation(const char *path, const Matrix *probabilities, const Labels *labels)
{
    Evaluation *evaluations = evaluate_categories(probabilities, labels);
    Writer *out = writer_open(path);
    write_header(out, evaluation_header);
    for (size_t category = 0; category < probabilities->columns; category++) {
        Evaluation evaluation = evaluations[category];
        write_name(out, names_get(labels->categories, category));
        write_count(out, labels->sizes[category]);
        write_count(out, evaluation.suggested);
        write_number(out, evaluation.precision);
        write_number(out, evaluation.recall);
        write_number(out, evaluation.average_precision);
        write_number(out, evaluation.auc);
        write_number(out, evaluation.chance);
        write_string(out, evaluation.is_predicted ? "yes" : "no");
        end_row(out);
    }
    writer_close(out);
    free(evaluations);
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
    Adjacency adjacency = adjacency_of(&graph);
    graph_free(&graph);
    reuse_memory();
    Matrix probabilities = suggest(&adjacency, &labels);

    if (suggestions_path)
        save_findings(suggestions_path, suggestions_header, &probabilities,
                      find_suggestions(&probabilities, &labels));
    if (contradictions_path)
        save_findings(contradictions_path, contradictions_header, &probabilities,
                      find_contradictions(&probabilities, &labels));
    if (reasons_path)
        save_reasons((Model){&adjacency, &labels, &probabilities});
    adjacency_free(&adjacency);
    if (evaluation_path)
        save_evaluation(evaluation_path, &probabilities, &labels);
    if (evaluate)
        save_evaluation(NULL, &probabilities, &labels);
    else
        print_matrix(&probabilities);
    return 0;
}
