#include "base/limits.h"
#include "base/memory.h"
#include "cli/shared_options.h"
#include "learned/pairs/choices_table.h"
#include "learned/pairs/meetings_table.h"
#include "learned/pairs/weighing.h"
#include "learned/suggest/reasons.h"
#include "learned/suggest/review_tables.h"
#include "names/matcher.h"
#include "tables/labels_table.h"
#include "tsv/writer.h"

#include <math.h>
#include <stdlib.h>

enum { PAPER, LEARNED };

static int method;
static const char *choices_path, *evaluation_path;
static size_t number = 5, min_size = 1;
static double decay = DEFAULT_DECAY;

static const Program program = {
    .name = "kin-explain",
    .summary = "show who pulls an item towards a category, and away from it",
    .operands = "ITEM CATEGORY [FILE...]",
    .reads = "pairs, such as kin-cooccur's, and the labels of some or all of their items",
    .writes = "item share association profile explained category count [d0 d1 ...]",
    .details = "The shares, with a last row for the rest, add up to the affinity minus 0.5. The "
               "count is how often the two items occur together, and the association is that, "
               "weakened by the entries between them. The profile is the part of the pulling "
               "item's own labelled company that has the category.\n\n"
               "With --method learned, the items are the labelled ones that it meets more often "
               "than chance would have it. A share is an item's part of that evidence, and is "
               "negative, with a profile of 0, where it lacks the category.",
    .example = "kin-explain -l genres.tsv Madonna Pop pairs.tsv",
    .options =
        (const Option[]){
            LABEL_OPTIONS(true),
            {"method", .value = "paper|learned", .choice = &method,
             .help = "explain kin-affinity's matrix, or kin-suggest's"},
            {"for", .value = "FILE", .text = &choices_path,
             .help =
                 "in place of ITEM CATEGORY, explain each row of this table, such as kin-top's"},
            {"number", 'n', "N", .count = &number, .least = 1,
             .help = "the most items to list in each direction"},
            {"evaluation", .value = "FILE", .text = &evaluation_path,
             .output.header = EVALUATION_HEADER,
             .help = "also write how well the paper's profiles, which leave out an item's own "
                     "labels, tell each category"},
            NAMES_OPTIONS,
            MIN_SIZE_OPTION(&min_size),
            DECAY_OPTION(&decay),
            COLUMNS_OPTION,
            ENCODING_OPTION,
            {0},
        },
};

static void write_columns(Writer *out, size_t gaps)
{
    char *header = "item share association profile explained category count";
    for (size_t gap = 0; gap < gaps; gap++)
        header = format_string("%s d%zu", header, gap);
    write_header(out, header);
}

// Takes an item's counts out of the matrix or, for NO_NAME, all that are left.
static void write_counts(Writer *out, Matrix *counts, Pull pull, bool are_weights)
{
    size_t first = pull.item == NO_NAME ? 0 : pull.item;
    size_t end = pull.item == NO_NAME ? counts->rows : first + 1;
    double at_gap[MAX_GAPS + 1] = {0}, total = counts->columns ? 0 : pull.association;
    for (size_t cell = first * counts->columns; cell < end * counts->columns; cell++) {
        at_gap[cell % counts->columns] += counts->values[cell];
        total += counts->values[cell];
        counts->values[cell] = 0;
    }
    write_number(out, are_weights ? NAN : total);
    for (size_t gap = 0; gap < counts->columns; gap++)
        write_number(out, at_gap[gap]);
}

int main(int argc, char **argv)
{
    Strings operands = parse_arguments(&program, argc, argv);
    if (!choices_path && operands.count < 2)
        fail_usage("there is nothing to explain; give an ITEM and a CATEGORY, or --for FILE");
    Choices choices =
        choices_path
            ? read_choices(choices_path, main_reading())
            : (Choices){&(Choice){.item = operands.values[0], .category = operands.values[1]}, 1};
    Strings files = input_files(operands, choices_path ? 0 : 2);
    Meetings meetings = {names_new(), .keeps_all = given.names}; // titles are read after the pairs
    for (size_t i = 0; i < choices.count; i++)
        meetings_ask(&meetings, choices.of[i].item);
    Graph graph = read_graph_visiting(files.values, files.count, main_reading(), decay,
                                      gather_meetings, &meetings);
    Labels labels = read_labels(given.labels, label_reading(), graph.items, min_size);
    const Names *titles = given_titles(graph.items);

    uint32_t *items = allocate(choices.count, sizeof *items);
    uint32_t *categories = allocate(choices.count, sizeof *categories);
    for (size_t i = 0; i < choices.count; i++) {
        items[i] = require_item(graph.items, titles, choices.of[i].item);
        categories[i] = require_name(labels.categories, choices.of[i].category, "category");
    }

    AffinityTerms terms =
        method == PAPER || evaluation_path ? affinity_terms(&graph, &labels) : (AffinityTerms){0};
    if (evaluation_path) {
        const double *popularity = margins_of(&graph, NULL).totals;
        save_evaluation(evaluation_path, evaluate_categories(&terms.profile, &labels, popularity),
                        &labels);
    }
    Adjacency adjacency = method == LEARNED ? adjacency_of(&graph) : (Adjacency){0};
    if (method == LEARNED)
        adjacency_weigh_by_excess(&adjacency);
    Writer *out = writer_open(NULL);
    write_columns(out, meetings.gaps);
    for (size_t i = 0; i < choices.count; i++) {
        Explanation explanation =
            method == PAPER
                ? explain(&graph, &terms, items[i], categories[i], number)
                : explain_by_votes(&graph, &adjacency, &labels, items[i], categories[i], number);
        Matrix counts = meetings_of(&meetings, &graph, items[i]);
        for (size_t k = 0; k < explanation.count; k++) {
            Pull pull = explanation.pulls[k];
            write_name(out,
                       pull.item == NO_NAME ? text_of("(rest)") : names_get(titles, pull.item));
            write_number(out, pull.share);
            write_number(out, pull.association);
            write_number(out, pull.profile);
            write_name(out, names_get(titles, items[i]));
            write_name(out, names_get(labels.categories, categories[i]));
            write_counts(out, &counts, pull, meetings.are_weights);
            end_row(out);
        }
        matrix_free(&counts);
        free(explanation.pulls);
    }
    writer_close(out);
    return 0;
}
