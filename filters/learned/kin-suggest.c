#include "base/memory.h"
#include "cli/shared_options.h"
#include "learned/pairs/weighing.h"
#include "learned/suggest/reasons.h"
#include "learned/suggest/review_tables.h"
#include "learned/suggest/suggest.h"
#include "tables/graph_table.h"
#include "tables/labels_table.h"
#include "tables/matrix_table.h"

static const char *suggestions_path, *contradictions_path, *evaluation_path, *reasons_path;
static const char *revised_path, *lists_path;
static size_t number, min_size = 1;
static double decay = DEFAULT_DECAY;
static bool evaluate;

// Earlier versions wrote no column of lists.
static bool are_doubts(Text head)
{
    return text_starts_with(head,
                            "item\tcategory\tprobability\tsuggestion\tsuggestion_probability");
}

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
             .output.header = SUGGESTIONS_HEADER,
             .help = "also write each unlabelled item's likeliest category, surest first"},
            {"contradictions", .value = "FILE", .text = &contradictions_path,
             .output.is_own = are_doubts,
             .help = "also write the labels that the pairs contradict, worst first"},
            {"number", 'n', "N", .count = &number, .least = 1,
             .help = "the most rows to write to each of those files"},
            {"reasons", .value = "FILE", .text = &reasons_path, .output.header = REASONS_HEADER,
             .help = "also write the labelled neighbours that speak for each item's own and likely "
                     "categories"},
            {"revised", .value = "FILE", .text = &revised_path,
             .output.header = EXACT_LABELS_HEADER,
             .help = "also write the labels, less the contradicted, with the likely ones of items "
                     "that have none"},
            {"lists", .value = "FILE", .text = &lists_path,
             .help = "a table with the columns item and lists; contradict no item in fewer than 5"},
            {"evaluation", .value = "FILE", .text = &evaluation_path,
             .output.header = EVALUATION_HEADER,
             .help = "also write how well each category's held-out labels are predicted"},
            {"evaluate", .flag = &evaluate, .help = "write that evaluation instead of the matrix"},
            MIN_SIZE_OPTION(&min_size),
            DECAY_OPTION(&decay),
            COLUMNS_OPTION,
            ENCODING_OPTION,
            {0},
        },
};

static void require_room(size_t items, size_t categories)
{
    size_t bytes = items * categories * SUGGEST_CELL_BYTES;
    if (bytes > memory_available())
        fail("%zu items by %zu categories need %zu MB, more than there is; drop small categories "
             "with --min-size, or rare items with kin-cooccur --min-lists",
             items, categories, bytes >> 20);
}

static void save_review(const Review *review, Evaluations evaluations, const Adjacency *adjacency)
{
    size_t categories = review->matrix->columns, failing = 0, most = number ? number : SIZE_MAX;
    for (size_t category = 0; category < categories; category++)
        failing += !review->is_predicted[category];
    if (failing)
        note("%zu of %zu categories are predicted no better than chance, and give no findings",
             failing, categories);
    if (suggestions_path)
        save_findings(suggestions_path, SUGGESTIONS_HEADER, review, suggest_label, most);
    if (contradictions_path)
        save_findings(contradictions_path, DOUBTS_HEADER, review, doubt_label, most);
    if (revised_path)
        save_members(revised_path, review);
    if (reasons_path)
        save_reasons(reasons_path, review, adjacency);
    if (evaluation_path)
        save_evaluation(evaluation_path, evaluations, review->labels);
    if (evaluate)
        save_evaluation(NULL, evaluations, review->labels);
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
    double *lists = read_item_lists(lists_path, graph.items);
    require_room(graph.size, names_count(labels.categories));
    bool is_reviewed = suggestions_path || contradictions_path || revised_path || reasons_path ||
                       evaluation_path || evaluate;
    const double *popularity = is_reviewed ? margins_of(&graph, NULL).totals : NULL;
    Adjacency adjacency = adjacency_of(&graph);
    graph_free(&graph);
    reuse_memory();
    Matrix probabilities = suggest(&adjacency, &labels);

    if (is_reviewed) {
        Evaluations evaluations = evaluate_categories(&probabilities, &labels, popularity);
        Review review = review_of(&probabilities, &labels, lists, evaluations.is_predicted);
        save_review(&review, evaluations, &adjacency);
    }
    if (!evaluate)
        print_matrix(&probabilities);
    return 0;
}
